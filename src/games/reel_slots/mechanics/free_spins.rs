//! A bonus round of free spins on the same reels and wager.

use rand::Rng;

use super::bonus_trigger::BonusTrigger;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::round::{Frame, FreeSpin, Round, Spin};
use super::rtp::{ExpectationCache, Rtp, RtpShare};
use super::wager::Wager;
use crate::games::reel_slots::definition::{BonusKind, ValidationErrors};
use crate::tr;

/// Limits the mean length of a bonus round, so that drawing it does not block the server thread.
const MAX_EXPECTED_SPINS: f64 = 2000.0;

#[derive(Clone, Debug)]
pub(super) struct FreeSpins {
    trigger: BonusTrigger,
    spin_count: u64,
    multiplier: u64,
    can_retrigger: bool,
}

impl FreeSpins {
    pub fn from_bonus(trigger: BonusTrigger, kind: &BonusKind) -> Option<Self> {
        let &BonusKind::FreeSpins { spins, multiplier, retrigger } = kind else { return None };
        Some(Self { trigger, spin_count: spins, multiplier, can_retrigger: retrigger })
    }

    /// The mean length of the bonus round, including retriggers; infinite if the series diverges.
    pub fn compute_expected_spins(&self) -> f64 {
        let awarded_per_spin = if self.can_retrigger { self.spin_count as f64 * self.trigger.probability } else { 0.0 };
        self.spin_count as f64 / (1.0 - awarded_per_spin).max(0.0)
    }
}

impl Mechanic for FreeSpins {
    fn add_frames<R: Rng>(&self, round: &mut Round, _wager: Wager, rng: &mut R, draw_spin: impl Fn(&mut R) -> Spin) {
        let (mut number, mut awarded_count) = (1, if round.score.triggers_bonus { self.spin_count } else { 0 });
        while number <= awarded_count {
            let spin = Spin { multiplier: self.multiplier, ..draw_spin(rng) };
            let retriggered_count = if self.can_retrigger && spin.score.triggers_bonus { self.spin_count } else { 0 };
            round.push_frame(Frame::FreeSpin(FreeSpin { spin, number, awarded_count, retriggered_count }));
            number += 1;
            awarded_count += retriggered_count;
        }
    }

    /// Reads the RTP of a paid spin from `rtp`, so it must follow the mechanics that add wins.
    fn add_rtp(&self, _context: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        let mean_win = self.compute_expected_spins() * self.multiplier as f64 * (rtp.lines + rtp.scatter);
        rtp.bonus = self.trigger.compute_rtp(Some(mean_win));
    }

    fn list_rtp_shares(&self, _context: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        self.trigger.create_shares("free spins", rtp)
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let mut sentences =
            vec![tr!("@1 or more anywhere in view start @2 free spins.", self.trigger.min_count, self.spin_count)];
        sentences.extend((self.multiplier > 1).then(|| tr!("Their wins are multiplied by @1.", self.multiplier)));
        sentences.extend(self.can_retrigger.then(|| tr!("They can win more free spins.")));
        self.trigger.create_help_rules(context.definition, sentences)
    }

    fn get_max_multiplier(&self) -> u64 {
        self.multiplier
    }

    fn validate(&self) -> Result<(), ValidationErrors> {
        if self.compute_expected_spins() <= MAX_EXPECTED_SPINS {
            return Ok(());
        }
        let message = format!(
            "the free spins are not expected to end within {MAX_EXPECTED_SPINS} spins, because one in {:.1} retriggers them; \
             lower `spins`, raise `min_bonus` or set `retrigger` to false",
            1.0 / self.trigger.probability
        );
        Err(ValidationErrors::from_message("bonus.retrigger", message))
    }
}
