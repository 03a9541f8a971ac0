//! Runs the tuning stages and writes their result into the source text.

use super::editor::{SourceEditor, ValueChange};
use super::error::TuneError;
use super::parameters::collect_parameters;
use super::payouts::tune_payouts;
use super::paytable_description::update_description;
use super::reel_strips::tune_strips;
use crate::games::reel_slots::mechanics::SlotMachine;

/// Fractions, with all paylines active.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuneTarget {
    pub rtp: f64,
    pub hit_frequency: Option<f64>,
}

#[derive(Debug)]
pub struct TunedMachine {
    /// The edited text of the machine file.
    pub source: String,
    pub game: SlotMachine,
    pub changes: Vec<ValueChange>,
}

/// Brings the RTP within 0.1 percentage points of `target`, also at every bet that has its own paytable, and the hit
/// frequency within 1 point. The result is deterministic.
pub fn tune_machine(source: &str, target: TuneTarget) -> Result<TunedMachine, TuneError> {
    let game = SlotMachine::from_toml(source)?;
    let mut editor = SourceEditor::new(source);
    let mut old_machine = game.get_definition().clone();
    let tuned_game = match target.hit_frequency {
        Some(hit_frequency) => tune_strips(game, hit_frequency, target.rtp, &mut editor)?,
        None => tune_payouts(&game, target.rtp)?,
    };
    let mut new_machine = tuned_game.get_definition().clone();
    let pairs = collect_parameters(&mut old_machine).into_iter().zip(collect_parameters(&mut new_machine));
    let updates: Vec<_> = pairs.map(|(old, new)| (old, *new.value)).collect();
    for (parameter, new_value) in updates.iter().filter(|(parameter, new_value)| *parameter.value != *new_value) {
        editor.replace_value(&parameter.path, |_| new_value.to_string());
        editor.record_change(&parameter.name, *parameter.value, new_value);
    }
    update_description(&new_machine, &updates, &mut editor);
    let (source, changes) = editor.apply_edits();
    Ok(TunedMachine { game: SlotMachine::from_toml(&source)?, source, changes })
}
