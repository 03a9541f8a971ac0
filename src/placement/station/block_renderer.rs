//! Sends the blocks of a station that have changed, within a budget for each server step.

use std::rc::Rc;

use itertools::Itertools;

use super::blocks::Block;
use super::frame_lights::FrameLights;
use super::game::{RoundPhase, StationInstance};
use super::placement::StationPlacement;
use super::timing::floor_to_update;
use crate::host::{BlockBatch, Effect, Host};
use crate::placement::game::Part;

/// How many more nodes all stations together may change in this step.
pub struct BlockBudget(usize);

/// Enough to shuffle a Roulette board of the default size.
const MAX_BLOCKS_PER_STEP: usize = 200;
/// A change of at most this many nodes is sent even if the budget is spent, so that small animations never wait.
const MAX_SMALL_CHANGE: usize = 16;

impl Default for BlockBudget {
    fn default() -> Self {
        Self(MAX_BLOCKS_PER_STEP)
    }
}

#[derive(Clone)]
enum PartState {
    /// The terrain is still there. It is not stored yet, and so must not be replaced.
    NotBuilt,
    Unknown,
    Sent(Block),
}

pub struct BlockRenderer {
    placement: Rc<StationPlacement>,
    pub(super) lights: FrameLights,
    /// In the order of the layout's parts.
    states: Vec<PartState>,
    /// The part at which the last call ran out of its budget.
    resume_index: Option<usize>,
}

impl BlockRenderer {
    /// `is_built` has a value for each part of the layout.
    pub fn new(host: &Host, placement: Rc<StationPlacement>, is_built: impl Iterator<Item = bool>) -> Self {
        let states = is_built.map(|is_built| if is_built { PartState::Unknown } else { PartState::NotBuilt }).collect();
        Self { lights: FrameLights::new(&*host.world, &placement), placement, states, resume_index: None }
    }

    pub fn is_built(&self, index: usize) -> bool {
        !matches!(self.states[index], PartState::NotBuilt)
    }

    pub fn has_pending_changes(&self) -> bool {
        self.resume_index.is_some()
    }

    /// Makes the next calls send every built part.
    pub fn invalidate(&mut self) {
        for state in self.states.iter_mut().filter(|state| matches!(state, PartState::Sent(_))) {
            *state = PartState::Unknown;
        }
        self.resume_index.get_or_insert(0);
    }

    /// Sends the parts at `indexes`, which replace whatever is there.
    pub fn build_parts(&mut self, host: &mut Host, instance: &dyn StationInstance, indexes: &[usize]) {
        indexes.iter().for_each(|index| self.states[*index] = PartState::Unknown);
        self.lights.update(host.now, &self.placement);
        let changes = self.find_changes(host.now, instance, indexes.iter().copied()).collect();
        self.send_changes(host, changes, true);
    }

    pub fn render_changes(&mut self, host: &mut Host, instance: &dyn StationInstance, budget: &mut BlockBudget) {
        self.lights.update(host.now, &self.placement);
        let start = self.resume_index.unwrap_or(0);
        let indexes = (start..self.states.len()).chain(0..start);
        let max_count = budget.0.max(MAX_SMALL_CHANGE);
        let mut changes = self.find_changes(host.now, instance, indexes).take(max_count + 1).collect_vec();
        // Each step that changes a map block makes the engine send it again, so a change is split only if no step has
        // room for it.
        let must_wait = changes.len() > max_count && budget.0 < MAX_BLOCKS_PER_STEP - MAX_SMALL_CHANGE;
        let count = if must_wait { 0 } else { max_count };
        self.resume_index = changes.get(count).map(|(_, index)| *index);
        changes.truncate(count);
        budget.0 = budget.0.saturating_sub(changes.len());
        self.send_changes(host, changes, false);
    }

    fn find_changes(
        &self,
        now: f64,
        instance: &dyn StationInstance,
        indexes: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (Block, usize)> {
        let (now, is_playing) =
            (floor_to_update(now), !matches!(instance.get_phase(), RoundPhase::Idle | RoundPhase::Betting));
        indexes.filter(|index| self.is_built(*index)).filter_map(move |index| {
            let part = self.placement.layout.parts[index].1;
            let lamp =
                if let Part::Frame(lamp_index) = part { self.lights.render_lamp(lamp_index, is_playing) } else { None };
            let block = lamp.unwrap_or_else(|| instance.render_part(part, now));
            (!matches!(&self.states[index], PartState::Sent(sent) if sent == block)).then(|| (block.clone(), index))
        })
    }

    fn send_changes(&mut self, host: &mut Host, mut changes: Vec<(Block, usize)>, overwrite: bool) {
        if changes.is_empty() {
            return;
        }
        changes.sort_unstable();
        let batches = changes.chunk_by(|a, b| a.0 == b.0).map(|batch| BlockBatch {
            node: batch[0].0.node.to_string(),
            param2: batch[0].0.param2,
            coordinates: batch.iter().flat_map(|(_, index)| self.placement.layout.parts[*index].0.to_array()).collect(),
        });
        host.emit(Effect::SetBlocks { batches: batches.collect(), overwrite });
        changes.into_iter().for_each(|(block, index)| self.states[index] = PartState::Sent(block));
    }
}
