//! Each pay's share of the RTP.

use crate::games::reel_slots::mechanics::{Rtp, SlotMachine, Wager};
pub use crate::games::reel_slots::mechanics::{RtpShare, RtpShareKind, format_pay_name};

/// For each paytable entry: the probability that one payline wins it, and its part of the RTP.
pub fn compute_entry_shares(machine: &SlotMachine, wager: Wager) -> Vec<(f64, f64)> {
    machine.compute_entry_shares(wager)
}

/// The shares sum to the total of `rtp`, which must be the RTP at `wager`.
pub fn list_rtp_shares(machine: &SlotMachine, wager: Wager, rtp: Rtp) -> Vec<RtpShare> {
    machine.list_rtp_shares(wager, rtp)
}
