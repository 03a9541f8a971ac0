//! The hologram of Roulette.

use itertools::Itertools;

use super::rules::Color;
use super::settings;
use super::state::{Phase, RouletteState};
use crate::common::Text;
use crate::common::multiplier::format_multiplier;
use crate::common::text::format_percent;
use crate::placement::station::StationPlacement;
use crate::placement::station::hologram::{GRAY, GREEN, Hologram, RED, WHITE};
use crate::tr;

/// The hologram lists this many of the largest bets.
const MAX_LISTED_BETS: usize = 5;

pub fn describe_result(color: Color) -> Text {
    tr!("The ball stops on @1.", color.get_label())
}

fn get_text_color(color: Color) -> u32 {
    [RED, WHITE, GREEN][color as usize]
}

pub fn render_hologram(state: &RouletteState, placement: &StationPlacement, now: f64) -> Hologram {
    let get_gap = |key| placement.settings.get(key) / settings::HOLOGRAM_LINE_SPACING.get_default();
    let (status_color, status) = match state.phase {
        _ if !placement.setting_conflicts.is_empty() => (RED, tr!("Out of order")),
        Phase::Betting { deadline: Some(deadline) } if deadline > now => {
            (WHITE, tr!("Place your bets: @1 s", (deadline - now).ceil() as u32))
        }
        Phase::Betting { .. } => (WHITE, tr!("Place your bets")),
        Phase::Spinning { .. } => (WHITE, tr!("No more bets")),
        Phase::Result { winning_cell, .. } => {
            (get_text_color(state.board[winning_cell]), describe_result(state.board[winning_cell]))
        }
    };
    let mut hologram =
        Hologram::new(tr!("Roulette")).with_spaced_line(get_gap(&settings::HOLOGRAM_TITLE_GAP), status_color, status);
    if matches!(state.phase, Phase::Betting { .. }) {
        for color in Color::ALL {
            let (multiplier, rtp) =
                (format_multiplier(state.rules.get_multiplier(color)), format_percent(state.rules.compute_rtp(color)));
            hologram = hologram
                .with_line(get_text_color(color), tr!("@1 pays @2, RTP @3", color.get_label(), multiplier, rtp));
        }
        if let Some(max_payout) = placement.settings.get(&settings::MAX_PAYOUT) {
            hologram = hologram.with_line(GRAY, tr!("A bet pays at most @1", max_payout));
        }
        hologram = hologram.with_line(GRAY, tr!("Right-click the board to bet"));
    }
    add_bet_lines(hologram, state, 0.3 + get_gap(&settings::HOLOGRAM_SECTION_GAP))
}

/// The largest bets, or after the spin their results.
fn add_bet_lines(mut hologram: Hologram, state: &RouletteState, gap: f64) -> Hologram {
    for (index, bet) in state.bets.iter().sorted_by_key(|bet| -bet.round.stake).take(MAX_LISTED_BETS).enumerate() {
        let (player, stake) = (&bet.round.player, bet.round.stake);
        let (color, text) = match state.phase {
            Phase::Result { winning_cell, .. } if bet.color == state.board[winning_cell] => {
                (GREEN, tr!("@1 wins @2", player, state.compute_win(bet, winning_cell)))
            }
            Phase::Result { .. } => (RED, tr!("@1 loses @2", player, stake)),
            _ => (get_text_color(bet.color), tr!("@1: @2 on @3", player, stake, bet.color.get_label())),
        };
        hologram = hologram.with_spaced_line(if index == 0 { gap } else { 0.0 }, color, text);
    }
    match state.bets.len().saturating_sub(MAX_LISTED_BETS) {
        0 => hologram,
        unlisted_count => hologram.with_line(GRAY, tr!("and @1 more", unlisted_count)),
    }
}
