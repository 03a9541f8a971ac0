//! The tiles and the hologram of Mines.

use super::round::MinesRound;
use crate::common::multiplier::format_multiplier;
use crate::common::{Money, Text};
use crate::placement::station::hologram::{GOLD, GRAY, GREEN, Hologram, RED, WHITE};
use crate::tr;

#[derive(Clone, Copy)]
pub enum TileState {
    Hidden,
    Safe,
    Mine,
}

/// The mines are visible once the round has ended, and in debug mode.
pub fn get_tile_state(round: Option<&MinesRound>, tile: usize) -> TileState {
    match round.map(|round| (round, round.board.is_mine(tile))) {
        Some((round, true)) if !round.is_running() || round.open_round.is_none() => TileState::Mine,
        Some((round, false)) if round.board.is_revealed(tile) => TileState::Safe,
        _ => TileState::Hidden,
    }
}

pub fn render_idle_hologram(tile_count: usize, rtp: Text) -> Hologram {
    Hologram::new(tr!("Mines"))
        .with_line(WHITE, tr!("Right-click to play"))
        .with_line(GRAY, tr!("or stand on the station and type"))
        .with_line(GRAY, tr!("/minegame <mines 1-@1> <wager>", tile_count - 1))
        .with_line(GRAY, rtp)
}

pub fn render_round_hologram(round: &MinesRound, now: f64) -> Hologram {
    let (board, title) = (&round.board, Hologram::new(tr!("Mines: @1", &round.player)));
    if !round.is_running() {
        return title.with_line(if round.compute_win() > Money::ZERO { GREEN } else { RED }, round.describe_result());
    }
    let seconds_left = (round.deadline - now).ceil() as u32;
    let (current, hint) = match board.revealed_count {
        0 => (tr!("Pick a tile"), tr!("Punch a tile to reveal it")),
        _ => (
            tr!("Now: @1 (@2)", board.compute_payout(0), format_multiplier(board.compute_multiplier(0))),
            tr!("Punch the frame to cash out"),
        ),
    };
    title
        .with_line(GREEN, current)
        .with_line(
            GOLD,
            tr!("Next tile: @1 (@2)", board.compute_payout(1), format_multiplier(board.compute_multiplier(1))),
        )
        .with_line(WHITE, round.describe_progress())
        .with_line(
            if seconds_left < 30 { RED } else { WHITE },
            tr!("Time left: @1", format!("{}:{:02}", seconds_left / 60, seconds_left % 60)),
        )
        .with_line(GRAY, hint)
}
