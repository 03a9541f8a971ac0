//! The exact RTP, as the sum of what each mechanic reports.

use crate::games::reel_slots::mechanics::{ExpectationCache, SlotMachine, Wager};
pub use crate::games::reel_slots::mechanics::{Rtp, compute_outcome_probabilities};

/// Computes the RTP of one machine at any wager, and reuses the work that does not depend on the wager.
pub struct RtpCalculator<'a> {
    machine: &'a SlotMachine,
    cache: ExpectationCache,
}

impl<'a> RtpCalculator<'a> {
    pub fn new(machine: &'a SlotMachine) -> Self {
        Self { machine, cache: ExpectationCache::default() }
    }

    pub fn compute_rtp(&mut self, wager: Wager) -> Rtp {
        self.machine.compute_rtp(wager, &mut self.cache)
    }
}

impl Rtp {
    pub fn compute_for_wager(machine: &SlotMachine, wager: Wager) -> Self {
        RtpCalculator::new(machine).compute_rtp(wager)
    }

    /// The RTP of every wager that the buttons offer.
    pub fn compute_for_buttons(machine: &SlotMachine) -> Vec<(Wager, Self)> {
        let mut calculator = RtpCalculator::new(machine);
        machine.iter_wagers().map(|wager| (wager, calculator.compute_rtp(wager))).collect()
    }
}
