//! The arguments of `/roulette`, and from where a bet is accepted.

use super::rules::Color;
use super::settings;
use crate::common::Text;
use crate::common::amount::AmountInput;
use crate::common::position::{Point, compute_distance};
use crate::placement::station::StationPlacement;
use crate::tr;

pub const USAGE: &str = "<red|black|green> <amount>";
/// A player this near to the board may bet whatever `max-bet-distance` is.
const MIN_BET_DISTANCE: f64 = 3.0;

/// The color may come before or after the amount.
pub fn parse_bet(words: &[&str]) -> Result<(Color, AmountInput), Text> {
    let color = words
        .iter()
        .enumerate()
        .find_map(|(index, word)| Some((index, word.parse().ok()?)))
        .filter(|_| words.len() > 1);
    let (index, color) =
        color.ok_or_else(|| tr!("Type /roulette <red|black|green> <amount>, as in /roulette red 10"))?;
    Ok((color, AmountInput::parse(&[&words[..index], &words[index + 1..]].concat().join(" "))?))
}

pub fn is_in_betting_range(placement: &StationPlacement, position: Point) -> bool {
    placement.layout.bounds.distance_to(position) <= MIN_BET_DISTANCE
        || compute_distance(placement.layout.center, position) <= placement.settings.get(&settings::MAX_BET_DISTANCE)
}

pub fn describe_out_of_range() -> Text {
    tr!("Go nearer to a Roulette board to bet.")
}
