//! A bonus round that draws several prizes without replacement.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::bonus_trigger::BonusTrigger;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::round::{Frame, Round, Spin};
use super::rtp::{ExpectationCache, Rtp, RtpShare};
use super::wager::Wager;
use crate::common::money::Money;
use crate::games::reel_slots::definition::BonusKind;
use crate::tr;

#[derive(Clone, Debug)]
pub(super) struct PickRound {
    trigger: BonusTrigger,
    /// In total bets.
    prizes: Vec<u64>,
    pick_count: usize,
}

impl PickRound {
    pub fn from_bonus(trigger: BonusTrigger, kind: &BonusKind) -> Option<Self> {
        let BonusKind::Pick { prizes, picks } = kind else { return None };
        Some(Self { trigger, prizes: prizes.clone(), pick_count: *picks })
    }
}

impl Mechanic for PickRound {
    fn add_frames<R: Rng>(&self, round: &mut Round, wager: Wager, rng: &mut R, _draw_spin: impl Fn(&mut R) -> Spin) {
        if round.score.triggers_bonus {
            let mut prizes = self.prizes.iter().map(|pay| pay * wager.get_total_bet()).collect_vec();
            prizes.shuffle(rng);
            round.push_frame(Frame::Pick { prizes, pick_count: self.pick_count });
        }
    }

    fn add_rtp(&self, _context: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        let mean_win = self.prizes.iter().sum::<u64>() as f64 * self.pick_count as f64 / self.prizes.len() as f64;
        rtp.bonus = self.trigger.compute_rtp(Some(mean_win));
    }

    fn list_rtp_shares(&self, _context: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        self.trigger.create_shares("pick round", rtp)
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let amounts = self.prizes.iter().map(|pay| Money::from_mg(pay.saturating_mul(context.wager.get_total_bet())));
        let (min_prize, max_prize) = amounts.minmax().into_option().unwrap_or_default();
        let sentence = tr!(
            "@1 or more anywhere in view let you open @2 of @3 prizes, each from @4 to @5.",
            self.trigger.min_count,
            self.pick_count,
            self.prizes.len(),
            min_prize,
            max_prize
        );
        self.trigger.create_help_rules(context.definition, vec![sentence])
    }

    fn get_top_prize(&self) -> u64 {
        self.prizes.iter().k_largest(self.pick_count).sum()
    }
}
