//! Adjusts the RTP by changing payouts, one paytable at a time.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::beam_search::{PayoutLevel, fit_payouts};
use super::error::TuneError;
use super::parameters::{PayoutGroup, collect_parameters, compute_rtp_shares};
use crate::games::reel_slots::definition::ScatterRule;
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};
use crate::games::reel_slots::odds::rtp::Rtp;

const RTP_TOLERANCE: f64 = 0.001;
/// A fit is inexact if wild multipliers change which entry is highest on a line, so it is repeated with the new shares.
const MAX_FIT_ITERATIONS: usize = 6;

pub fn tune_payouts(game: &SlotMachine, target_rtp: f64) -> Result<SlotMachine, TuneError> {
    let machine = game.get_definition();
    let min_shared_table_bet = machine.bet_buttons.iter().filter(|bet| !machine.runs_at_bet.contains_key(bet)).min();
    let base_bet = min_shared_table_bet.copied().unwrap_or(machine.get_min_bet());
    // Fallback: if the target requires a higher `scatter_value`, raise it, although the minimum line count then exceeds
    // 100% RTP.
    let limited_game = limit_scatter_value(game, base_bet, target_rtp)?;
    let tuned = limited_game
        .and_then(|limited_game| tune_paytables(limited_game, base_bet, target_rtp, Some(PayoutGroup::Scatter)).ok());
    tuned.map_or_else(|| tune_paytables(game.clone(), base_bet, target_rtp, None), Ok)
}

fn tune_paytables(
    mut game: SlotMachine,
    base_bet: u64,
    target_rtp: f64,
    fixed_group: Option<PayoutGroup>,
) -> Result<SlotMachine, TuneError> {
    let bets = [base_bet].iter().chain(game.get_definition().runs_at_bet.keys()).copied().unique().collect_vec();
    // Shared payouts are fitted at `base_bet`; every other bet then changes only its own paytable.
    for bet in bets {
        let is_tunable = |group| match group {
            PayoutGroup::PaylinesAtBet(table_bet) => table_bet == bet,
            shared => bet == base_bet && Some(shared) != fixed_group,
        };
        game = tune_paytable(&game, game.create_wager(None, Some(bet))?, target_rtp, is_tunable)?;
    }
    Ok(game)
}

fn compute_total_rtp(game: &SlotMachine, wager: Wager) -> Result<f64, TuneError> {
    Rtp::compute_for_wager(game, wager).get_total().ok_or(TuneError::UnknownRtp)
}

/// `scatter_value` does not scale with the line count, so its RTP is higher on fewer lines. Scales it towards
/// `target_rtp`, limited so that the minimum line count stays playable.
fn limit_scatter_value(game: &SlotMachine, bet: u64, target_rtp: f64) -> Result<Option<SlotMachine>, TuneError> {
    let mut machine = game.get_definition().clone();
    let (max_lines_wager, min_lines_wager) = (
        game.create_wager(None, Some(bet))?,
        game.create_wager(machine.line_buttons.iter().copied().min(), Some(bet))?,
    );
    let (current_rtp, excess_rtp) = (
        compute_total_rtp(game, max_lines_wager)?,
        compute_total_rtp(game, min_lines_wager)? - compute_total_rtp(game, max_lines_wager)?,
    );
    let Some(ScatterRule::PerSymbol { value, .. }) = &mut machine.scatter else { return Ok(None) };
    if excess_rtp <= 0.0 || *value == 0 || target_rtp > 1.0 {
        return Ok(None);
    }
    let scaled_value = if (current_rtp - target_rtp).abs() <= RTP_TOLERANCE {
        *value as f64
    } else {
        (*value as f64 * target_rtp / current_rtp).round()
    };
    *value = scaled_value.min(*value as f64 * (1.0 - target_rtp - RTP_TOLERANCE) / excess_rtp).max(1.0) as u64;
    Ok(SlotMachine::new(machine).ok())
}

fn tune_paytable(
    initial_game: &SlotMachine,
    wager: Wager,
    target_rtp: f64,
    is_tunable: impl Fn(PayoutGroup) -> bool,
) -> Result<SlotMachine, TuneError> {
    // Slightly inside the tolerance, and at most 100% unless `target_rtp` is higher.
    let margin = RTP_TOLERANCE * 0.999;
    let rtp_range =
        target_rtp - margin..=if target_rtp <= 1.0 { (target_rtp + margin).min(1.0) } else { target_rtp + margin };
    let mut nearest = compute_total_rtp(initial_game, wager)?;
    if rtp_range.contains(&nearest) {
        return Ok(initial_game.clone());
    }
    let original_keys = collect_parameters(&mut initial_game.get_definition().clone())
        .iter()
        .map(|parameter| (parameter.group, *parameter.value))
        .collect_vec();
    // Distinct payouts may become equal (`min_gap` 0) only if the target is otherwise unreachable.
    for min_gap in [1, 0] {
        let mut game = initial_game.clone();
        for _ in 0..MAX_FIT_ITERATIONS {
            let mut machine = game.get_definition().clone();
            let parameters = collect_parameters(&mut machine);
            let (mut level_coefficients, mut fixed_rtp) = (BTreeMap::new(), compute_total_rtp(&game, wager)?);
            for ((parameter, share), key) in
                parameters.iter().zip(compute_rtp_shares(&game, wager, &parameters)).zip(&original_keys)
            {
                if is_tunable(parameter.group) && *parameter.value > 0 {
                    *level_coefficients.entry(*key).or_default() += share / *parameter.value as f64;
                    fixed_rtp -= share;
                }
            }
            let levels = level_coefficients
                .iter()
                .map(|(&(group, value), &rtp_per_unit)| PayoutLevel { group, value, rtp_per_unit })
                .collect_vec();
            let values = fit_payouts(&levels, rtp_range.start() - fixed_rtp..=rtp_range.end() - fixed_rtp, min_gap);
            let values: BTreeMap<_, _> = level_coefficients.keys().zip(values).collect();
            for (parameter, key) in parameters.into_iter().zip(&original_keys) {
                *parameter.value = values.get(key).copied().unwrap_or(*parameter.value);
            }
            let Some(fitted) =
                Some(machine).filter(|new| new != game.get_definition()).and_then(|new| SlotMachine::new(new).ok())
            else {
                break;
            };
            let fitted_rtp = compute_total_rtp(&fitted, wager)?;
            if rtp_range.contains(&fitted_rtp) {
                return Ok(fitted);
            }
            nearest = if (fitted_rtp - target_rtp).abs() < (nearest - target_rtp).abs() { fitted_rtp } else { nearest };
            game = fitted;
        }
    }
    Err(TuneError::UnreachableRtp { target: target_rtp, nearest, bet: wager.line_bet })
}
