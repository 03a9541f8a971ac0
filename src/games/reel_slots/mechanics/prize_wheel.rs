//! A bonus round that draws one prize by weight.

use itertools::Itertools;
use rand::{Rng, RngExt};

use super::bonus_trigger::BonusTrigger;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::round::{Frame, Round, Spin};
use super::rtp::{ExpectationCache, Rtp, RtpShare};
use super::wager::Wager;
use crate::common::money::Money;
use crate::games::reel_slots::definition::BonusKind;
use crate::tr;

#[derive(Clone, Debug)]
pub(super) struct PrizeWheel {
    trigger: BonusTrigger,
    /// `(pay, weight)`, with the pay in total bets.
    prizes: Vec<(u64, u64)>,
    total_weight: u64,
}

impl PrizeWheel {
    pub fn from_bonus(trigger: BonusTrigger, kind: &BonusKind) -> Option<Self> {
        let BonusKind::Wheel { prizes } = kind else { return None };
        Some(Self { trigger, prizes: prizes.clone(), total_weight: prizes.iter().map(|(_, weight)| weight).sum() })
    }
}

impl Mechanic for PrizeWheel {
    fn add_frames<R: Rng>(&self, round: &mut Round, wager: Wager, rng: &mut R, _draw_spin: impl Fn(&mut R) -> Spin) {
        if !round.score.triggers_bonus {
            return;
        }
        let (mut sample, mut prize_index) = (rng.random_range(0..self.total_weight), 0);
        while let Some(remainder) = sample.checked_sub(self.prizes[prize_index].1) {
            sample = remainder;
            prize_index += 1;
        }
        round.push_frame(Frame::Wheel { prize_index, win: self.prizes[prize_index].0 * wager.get_total_bet() });
    }

    fn add_rtp(&self, _context: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        let weighted_sum: f64 = self.prizes.iter().map(|(pay, weight)| *pay as f64 * *weight as f64).sum();
        rtp.bonus = self.trigger.compute_rtp(Some(weighted_sum / self.total_weight as f64));
    }

    fn list_rtp_shares(&self, _context: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        self.trigger.create_shares("prize wheel", rtp)
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let format_prize = |(pay, weight): (u64, u64)| {
            let amount = Money::from_mg(pay.saturating_mul(context.wager.get_total_bet()));
            format!("{amount} ({:.1}%)", 100.0 * weight as f64 / self.total_weight as f64)
        };
        let weights_by_pay = self.prizes.iter().copied().into_grouping_map().sum();
        let prizes = weights_by_pay.into_iter().sorted().map(format_prize).join(", ");
        let sentence = tr!("@1 or more anywhere in view turn the prize wheel: @2.", self.trigger.min_count, prizes);
        self.trigger.create_help_rules(context.definition, vec![sentence])
    }

    fn get_top_prize(&self) -> u64 {
        self.prizes.iter().map(|(pay, _)| *pay).max().unwrap_or(0)
    }
}
