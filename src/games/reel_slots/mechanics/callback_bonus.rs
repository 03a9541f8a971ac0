//! A bonus round whose amount the machine's Lua callback returns.

use rand::Rng;

use super::bonus_trigger::BonusTrigger;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::round::{Frame, Round, Spin};
use super::rtp::{ExpectationCache, Rtp, RtpShare};
use super::wager::Wager;
use crate::games::reel_slots::definition::{BonusKind, CallbackMean};
use crate::tr;

#[derive(Clone, Debug)]
pub(super) struct CallbackBonus {
    trigger: BonusTrigger,
    declared_mean: Option<CallbackMean>,
}

impl CallbackBonus {
    pub fn from_bonus(trigger: BonusTrigger, kind: &BonusKind) -> Option<Self> {
        let &BonusKind::Callback { mean } = kind else { return None };
        Some(Self { trigger, declared_mean: mean })
    }

    /// In Mg; `None` if the definition declares no mean.
    pub fn get_mean_win(&self, wager: Wager) -> Option<f64> {
        self.declared_mean.map(|mean| mean.get_at_line_bet(wager.line_bet))
    }
}

impl Mechanic for CallbackBonus {
    fn add_frames<R: Rng>(&self, round: &mut Round, _wager: Wager, _rng: &mut R, _draw_spin: impl Fn(&mut R) -> Spin) {
        if round.score.triggers_bonus {
            let receives_line_bet = !matches!(self.declared_mean, Some(CallbackMean::Fixed(_)));
            round.push_frame(Frame::Callback { receives_line_bet });
        }
    }

    fn add_rtp(&self, MechanicContext { wager, .. }: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        rtp.bonus = self.trigger.compute_rtp(self.get_mean_win(wager).map(|mean| mean / wager.get_total_bet() as f64));
    }

    fn list_rtp_shares(&self, _context: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        self.trigger.create_shares("bonus callback", rtp)
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let sentence = tr!("@1 or more anywhere in view win a bonus.", self.trigger.min_count);
        self.trigger.create_help_rules(context.definition, vec![sentence])
    }
}
