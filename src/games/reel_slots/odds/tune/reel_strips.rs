//! Adjusts the hit frequency by hill climbing on the reel strips, one or two stops per mutation.
//!
//! The set of symbols on each reel is preserved, and scatter, bonus and pool symbols are not modified.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::editor::SourceEditor;
use super::error::TuneError;
use super::payouts::tune_payouts;
use crate::games::reel_slots::definition::{MachineDefinition, PathSegment, SymbolId, limits};
use crate::games::reel_slots::mechanics::SlotMachine;
use crate::games::reel_slots::odds::distribution::{Budget, compute_hit_frequency};
use crate::games::reel_slots::odds::rtp::Rtp;
use crate::games::reel_slots::odds::simulate::create_batch_rng;

const HIT_FREQUENCY_TOLERANCE: f64 = 0.01;
const CANDIDATES_PER_ITERATION: usize = 24;
/// The search stops after this many attempts in total, or this many consecutive attempts without improvement.
const MAX_ATTEMPTS: usize = 6000;
const MAX_STALLED_ATTEMPTS: usize = 480;
/// If the fitted RTP is within this distance of the target, the fit is retried on up to `MAX_REFITS` other strips.
const MAX_REFIT_RTP_ERROR: f64 = 0.15;
const MAX_REFITS: usize = 100;

/// The budget of all attempts together: a few seconds.
const MAX_STEPS: usize = 4_000_000_000;

/// For each stop of the strip in the source file, the symbols that replace it.
type EditedStrip = Vec<Vec<SymbolId>>;

/// Returns `game` with strips that have the hit frequency `target`, and payouts fitted to `target_rtp`.
pub fn tune_strips(
    mut game: SlotMachine,
    target: f64,
    target_rtp: f64,
    editor: &mut SourceEditor,
) -> Result<SlotMachine, TuneError> {
    let (machine, wager) = (game.get_definition().clone(), game.create_wager(None, None)?);
    let is_shared_strip = editor.has_value(&[PathSegment::Key("symbols".into())]);
    let source_strips = &machine.strips[..if is_shared_strip { 1 } else { machine.count_reels() }];
    let mut strips: Vec<EditedStrip> =
        source_strips.iter().map(|strip| strip.iter().map(|symbol| vec![*symbol]).collect()).collect();
    let expand_strips = |strips: &[EditedStrip]| {
        strips.iter().map(|strip| strip.concat()).cycle().take(machine.count_reels()).collect()
    };

    let (mut budget, mut rng) = (Budget::new(MAX_STEPS), create_batch_rng(0, 0));
    let mut trial_game = game.clone();
    // Returns the hit frequency, and the absolute log ratio of the RTP to `target_rtp`.
    let mut evaluate_strips = |strips: &[EditedStrip]| {
        trial_game.set_strips(expand_strips(strips)).ok()?;
        let rtp_error = Rtp::compute_for_wager(&trial_game, wager)
            .get_total()
            .map_or(0.0, |current_rtp| (current_rtp.max(1e-9) / target_rtp).ln().abs());
        Some((compute_hit_frequency(&trial_game, wager, &mut budget)?, rtp_error))
    };
    let (mut hit_frequency, mut rtp_error) = evaluate_strips(&strips).ok_or(TuneError::TooManyStates)?;
    let (mut attempt_count, mut stalled_count) = (0, 0);
    while (hit_frequency - target).abs() > HIT_FREQUENCY_TOLERANCE * if attempt_count == 0 { 0.98 } else { 0.5 } {
        let score_candidate = |strips: Vec<EditedStrip>| {
            let (new_hit_frequency, new_rtp_error) = evaluate_strips(&strips)?;
            let improvement = (hit_frequency - target).abs() - (new_hit_frequency - target).abs();
            (improvement > 1e-9).then(|| {
                (improvement / (0.03 + (new_rtp_error - rtp_error).max(0.0)), strips, new_hit_frequency, new_rtp_error)
            })
        };
        let candidates = (0..CANDIDATES_PER_ITERATION).filter_map(|_| mutate_strips(&machine, &strips, &mut rng));
        match candidates.filter_map(score_candidate).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some(best) => ((_, strips, hit_frequency, rtp_error), stalled_count) = (best, 0),
            None => stalled_count += CANDIDATES_PER_ITERATION,
        }
        attempt_count += CANDIDATES_PER_ITERATION;
        if attempt_count >= MAX_ATTEMPTS || stalled_count >= MAX_STALLED_ATTEMPTS {
            break;
        }
    }
    if (hit_frequency - target).abs() > HIT_FREQUENCY_TOLERANCE {
        return Err(TuneError::UnreachableHitFrequency { target, nearest: hit_frequency });
    }
    let mut fit_payouts = |strips: Vec<EditedStrip>| {
        game.set_strips(expand_strips(&strips))?;
        tune_payouts(&game, target_rtp).map(|tuned| (tuned, strips))
    };
    let (tuned, strips) = match fit_payouts(strips.clone()) {
        // A paytable with few small payouts may reach the RTP on other strips with the same hit frequency. Candidates
        // with fewer mutations are tried first.
        Err(error @ TuneError::UnreachableRtp { nearest, .. })
            if (nearest - target_rtp).abs() < MAX_REFIT_RTP_ERROR =>
        {
            let generate_candidate = |attempt: usize| {
                (0..=attempt / 200).try_fold(strips.clone(), |parent, _| mutate_strips(&machine, &parent, &mut rng))
            };
            (0..MAX_ATTEMPTS)
                .filter_map(generate_candidate)
                .filter(|candidate| {
                    evaluate_strips(candidate).is_some_and(|(hit_frequency, _)| {
                        (hit_frequency - target).abs() < HIT_FREQUENCY_TOLERANCE * 0.98
                    })
                })
                .unique()
                .take(MAX_REFITS)
                .find_map(|candidate| fit_payouts(candidate).ok())
                .ok_or(error)?
        }
        fitted => fitted?,
    };
    write_strips(&machine, &strips, is_shared_strip, editor);
    Ok(tuned)
}

/// Returns a copy of `strips` with one stop replaced, one inserted, or two swapped.
fn mutate_strips(machine: &MachineDefinition, strips: &[EditedStrip], rng: &mut impl Rng) -> Option<Vec<EditedStrip>> {
    let scatter = machine.scatter.as_ref().and(machine.find_symbol("scatter"));
    let bonus = machine.bonus.as_ref().and(machine.find_symbol("bonus"));
    let fixed_symbols = [scatter, bonus, machine.progressive.as_ref().map(|pool| pool.symbol)];
    let mut strips = strips.to_vec();
    let reel = rng.random_range(0..strips.len());
    let strip = &mut strips[reel];
    let symbols = strip.concat();
    let stops = strip
        .iter()
        .enumerate()
        .flat_map(|(stop, entries)| (0..entries.len()).map(move |offset| (stop, offset, entries[offset])));
    let mutable_stops = stops.filter(|(.., symbol)| !fixed_symbols.contains(&Some(*symbol))).collect_vec();
    let (&(stop, offset, old), &(other_stop, other_offset, new)) =
        (mutable_stops.choose(rng)?, mutable_stops.choose(rng)?);
    let has_duplicate = symbols.iter().filter(|symbol| **symbol == old).count() > 1;
    match rng.random_range(0..4) {
        0 => (strip[stop][offset], strip[other_stop][other_offset]) = (new, old),
        1 | 2 if has_duplicate => strip[stop][offset] = new,
        // Half of the insertions extend a stack, which lowers the hit frequency.
        _ if symbols.len() < limits::MAX_STOPS => strip[stop].insert(offset + 1, if rng.random() { old } else { new }),
        _ => return None,
    }
    Some(strips)
}

fn write_strips(machine: &MachineDefinition, strips: &[EditedStrip], is_shared_strip: bool, editor: &mut SourceEditor) {
    for (reel, strip) in strips.iter().enumerate() {
        let (path, label) = if is_shared_strip {
            (vec![PathSegment::Key("symbols".into())], "stop".to_owned())
        } else {
            (vec![PathSegment::Key("reels".into()), PathSegment::Index(reel)], format!("reel {} stop", reel + 1))
        };
        for (stop, (new_symbols, old_symbol)) in strip.iter().zip(&machine.strips[reel]).enumerate() {
            if *new_symbols != [*old_symbol] {
                let mut names = new_symbols.iter().map(|symbol| machine.get_symbol_name(*symbol));
                let text = names.clone().map(toml::Value::from).join(", ");
                editor.replace_value(&[&path[..], &[PathSegment::Index(stop)]].concat(), |_| text);
                editor.record_change(
                    format!("{label} {}", stop + 1),
                    machine.get_symbol_name(*old_symbol),
                    names.join(", "),
                );
            }
        }
    }
}
