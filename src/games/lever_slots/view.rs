//! The blocks and the texts of a lever machine.
//!
//! With the default blocks, spinning reels, flashing lights and blinking wins are animated textures, which cost
//! the server nothing.

use itertools::Itertools;

use super::rules::{LeverSlotsRules, LeverSpin, Pattern, list_symbols};
use super::settings;
use super::shape::LeverSlotsShape;
use crate::common::{Money, Text};
use crate::formspec::Texture;
use crate::host::World;
use crate::placement::Part;
use crate::placement::station::hologram::{GOLD, GRAY, GREEN, Hologram, RED, WHITE};
use crate::placement::station::timing::is_blink_off;
use crate::placement::station::{Block, StationPlacement, resolve_lamp_blocks};
use crate::tr;

/// The hologram lists this many of the smallest payouts, and the largest.
const MAX_LISTED_PAYOUTS: usize = 3;
/// The number of default symbols, each of which starts one animated reel block.
const ANIMATED_REEL_COUNT: usize = 6;

/// A spin, as far as it has been shown.
pub struct SpinPlayback {
    pub player: String,
    pub spin: LeverSpin,
    pub start_time: f64,
    pub stopped_reel_count: usize,
}

pub struct LeverSlotsView {
    pub rules: LeverSlotsRules,
    /// What the stopped reels show.
    pub screen: Vec<u8>,
    pub playback: Option<SpinPlayback>,
    pub winning_symbol_name: Text,
    pub symbol_textures: Vec<Texture>,
    symbol_blocks: Vec<Block>,
    /// Up, halfway and down.
    pub lever_blocks: [Block; 3],
    frame_block: Block,
    lit_block: Block,
    unlit_block: Block,
    animated_reel_blocks: Option<[Block; ANIMATED_REEL_COUNT]>,
    animated_light_block: Option<Block>,
    animated_win_block: Option<Block>,
    /// Whether the lights cycle along the reels during a spin. Otherwise they flash.
    are_lights_cycling: bool,
    light_interval_seconds: f64,
}

impl LeverSlotsView {
    pub fn new(world: &dyn World, shape: LeverSlotsShape, placement: &StationPlacement) -> Self {
        let values = &placement.settings;
        let (rules, light_mode) =
            (LeverSlotsRules::new(values, placement.layout.grid_size), values.get(&settings::SPIN_LIGHT_MODE));
        let has_default_symbols =
            values.is_default(&settings::SYMBOL_BLOCKS) && values.is_default(&settings::WINNING_BLOCK);
        let has_default_lights = values.is_default(&settings::SPIN_LIGHT_MODE)
            && values.is_default(&settings::LAMP_BLOCK)
            && values.is_default(&settings::INNER_FRAME_BLOCK);
        let create_lever = |position| Block {
            param2: shape.get_lever_facedir(placement.pose),
            ..Block::new(format!("minislots:station_lever_{position}"))
        };
        let create_reel = |first_symbol| Block::new(format!("minislots:station_loop_reel_{first_symbol}"));
        Self {
            screen: rules.create_initial_screen(),
            rules,
            playback: None,
            winning_symbol_name: Text::from_mod(
                &world.find_block(&values.get(&settings::WINNING_BLOCK)).unwrap_or_default().description,
            ),
            symbol_textures: list_symbols(values)
                .iter()
                .map(|name| world.find_block(name).unwrap_or_default().texture.into())
                .collect(),
            animated_win_block: (values.is_default(&settings::WINNING_BLOCK)
                && values.is_default(&settings::LAMP_BLOCK))
            .then(|| Block::new("minislots:station_loop_win")),
            symbol_blocks: list_symbols(values).into_iter().map(Block::new).collect(),
            lever_blocks: std::array::from_fn(create_lever),
            frame_block: placement.get_block(&settings::OUTER_FRAME_BLOCK),
            lit_block: resolve_lamp_blocks(world, placement.id.spec, values).0,
            unlit_block: placement.get_block(&settings::INNER_FRAME_BLOCK),
            animated_reel_blocks: has_default_symbols.then(|| std::array::from_fn(create_reel)),
            animated_light_block: has_default_lights.then(|| Block::new("minislots:station_loop_flash")),
            are_lights_cycling: light_mode.starts_with("cycle"),
            light_interval_seconds: if light_mode.ends_with("slow") { 0.6 } else { 0.3 },
        }
    }

    /// The playback, while a reel is still spinning.
    pub fn get_running_playback(&self) -> Option<&SpinPlayback> {
        self.playback.as_ref().filter(|playback| playback.stopped_reel_count < self.rules.reel_count)
    }

    pub fn render_part(&self, part: Part, now: f64) -> &Block {
        match (part, &self.playback) {
            (Part::Frame(_), _) => &self.frame_block,
            (Part::Cell(cell), None) => &self.symbol_blocks[usize::from(self.screen[cell])],
            (Part::Cell(cell), Some(playback)) => self.render_cell(playback, cell, now - playback.start_time),
            (Part::Indicator(_), None) => &self.unlit_block,
            (Part::Indicator(index), Some(playback)) => self.render_light(playback, index, now - playback.start_time),
            // It moves only when the reels change too, because each separate change can resend the map block.
            (Part::Control, _) => &self.lever_blocks[if self.get_running_playback().is_some() { 2 } else { 0 }],
        }
    }

    fn render_cell(&self, playback: &SpinPlayback, cell: usize, elapsed_seconds: f64) -> &Block {
        let reel_count = self.rules.reel_count;
        let is_paid = self.is_paid_cell(playback, cell);
        if is_paid && let Some(block) = &self.animated_win_block {
            block
        } else if is_paid && is_blink_off(elapsed_seconds - self.rules.get_spin_seconds()) {
            &self.lit_block
        } else if cell % reel_count < playback.stopped_reel_count {
            &self.symbol_blocks[usize::from(self.screen[cell])]
        } else if let Some(blocks) = &self.animated_reel_blocks {
            // The top row is one symbol ahead, so that symbols move downward.
            &blocks[(cell % reel_count * 2 + usize::from(cell < reel_count)) % ANIMATED_REEL_COUNT]
        } else {
            &self.symbol_blocks[usize::from(self.rules.get_displayed_symbol(&playback.spin, cell, elapsed_seconds))]
        }
    }

    fn render_light(&self, playback: &SpinPlayback, index: usize, elapsed_seconds: f64) -> &Block {
        let (reel_count, step) = (self.rules.reel_count, (elapsed_seconds / self.light_interval_seconds) as usize);
        let (reel, adjacent_row) = (index % reel_count, index / reel_count * (self.rules.row_count - 1));
        let is_lit = match &self.animated_light_block {
            _ if playback.stopped_reel_count == reel_count => {
                self.is_paid_cell(playback, adjacent_row * reel_count + reel)
            }
            // Also over a stopped reel: a step that changes fewer than four nodes resends no map block to nearby players.
            Some(block) => return block,
            None if reel < playback.stopped_reel_count => true,
            None if self.are_lights_cycling => step % reel_count == reel,
            None => step.is_multiple_of(2),
        };
        if is_lit { &self.lit_block } else { &self.unlit_block }
    }

    /// False until all reels have stopped.
    pub fn is_paid_cell(&self, playback: &SpinPlayback, cell: usize) -> bool {
        let LeverSpin { win, best_match, .. } = &playback.spin;
        playback.stopped_reel_count == self.rules.reel_count && *win > Money::ZERO && best_match.cells & 1 << cell != 0
    }

    pub fn render_hologram(&self, is_out_of_order: bool, rtp: Text) -> Hologram {
        let title = Hologram::new(tr!("Lever Slots"));
        let hologram = match &self.playback {
            Some(SpinPlayback { player, .. }) if self.get_running_playback().is_some() => {
                return title.with_line(WHITE, tr!("Spinning for @1", player));
            }
            Some(SpinPlayback { player, spin, .. }) if spin.win == Money::ZERO => {
                return title.with_line(RED, tr!("No win for @1", player));
            }
            Some(SpinPlayback { player, spin, .. }) => {
                let title = match spin.win > self.rules.price {
                    true => title.with_line(GREEN, tr!("@1 wins @2", player, spin.win)),
                    false => title.with_line(GRAY, tr!("@1 gets back @2", player, spin.win)),
                };
                return title.with_line(GOLD, self.describe_match(spin));
            }
            None if is_out_of_order => return title.with_line(RED, tr!("Out of order")),
            None => title.with_line(WHITE, self.describe_price()),
        };
        let payouts = self.rules.iter_payouts().collect_vec();
        let listed = payouts.iter().take(MAX_LISTED_PAYOUTS).chain(payouts.iter().skip(MAX_LISTED_PAYOUTS).last());
        let hologram =
            listed.fold(hologram, |hologram, payout| hologram.with_line(GREEN, self.describe_payout(*payout)));
        hologram.with_line(GRAY, tr!("Right-click the reels for the paytable")).with_line(GRAY, rtp)
    }

    /// `3 x Diamond, top line`
    pub fn describe_match(&self, spin: &LeverSpin) -> Text {
        let count = tr!("@1 x @2", spin.best_match.cells.count_ones(), self.winning_symbol_name.clone());
        let pattern = (spin.best_match.pattern != Pattern::Anywhere).then(|| spin.best_match.pattern.get_label());
        Text::join([count].into_iter().chain(pattern), ", ")
    }

    fn describe_payout(&self, (count, payout): (usize, Money)) -> Text {
        tr!("@1 x @2 pays @3", count, self.winning_symbol_name.clone(), payout)
    }

    pub fn describe_price(&self) -> Text {
        tr!("Pull the lever: @1 a spin", self.rules.price)
    }
}
