//! The static description of a station game.

use std::cmp::Ordering;

use crate::common::{Money, Text};
use crate::services::InstanceId;
use crate::settings::{Key, Settings};
use crate::tr;

pub struct StationSpec {
    /// The name in `minislots.build_station` and in stored shapes, and of the game's server house.
    pub id: &'static str,
    pub get_title: fn() -> Text,
    /// The first segment of the game's setting paths.
    pub setting_prefix: &'static str,
    pub admin_command: &'static str,
    pub admin_aliases: &'static [&'static str],
    pub admin_privilege: &'static str,
    /// Admin verbs such as `setframe`, each of which sets one block.
    pub block_verbs: &'static [(&'static str, &'static Key<String>)],
    /// The syntax of the arguments of `create`; empty if it has none.
    pub create_usage: &'static str,
    pub has_debug_mode: bool,
    /// Within this many nodes the hologram would be out of view overhead, so it moves to the side of the screen.
    pub side_hologram_distance: f64,
    pub keys: StationKeys,
}

/// The game's own settings for what all stations do.
pub struct StationKeys {
    /// From how far away a player keeps the station updating.
    pub activation_distance: &'static Key<f64>,
    pub frame_block: &'static Key<String>,
    pub lights_enabled: &'static Key<bool>,
    pub lamp_block: &'static Key<String>,
    pub light_pattern: &'static Key<u32>,
    pub light_mode: &'static Key<&'static str>,
    pub light_interval_ticks: &'static Key<u32>,
    pub hologram_enabled: &'static Key<bool>,
    pub hologram_line_spacing: &'static Key<f64>,
    pub hologram_view_range: &'static Key<f64>,
}

/// The choices of [`StationKeys::light_mode`].
pub const LIGHT_MODES: &[&str] = &["idle_only", "betting_only", "always"];

/// Help texts for the settings that several games have.
pub mod help {
    pub const HOUSE_EDGE: &str = "The percentage that the house keeps of each payout.";
    pub const FIREWORKS: &str = "Fireworks for a win.";
    pub const FRAME_BLOCK: &str = "The frame, while its lights are not running.";
    pub const HOLOGRAM_HEIGHT: &str = "Nodes from the floor up to the hologram.";
    pub const HOLOGRAM_ENABLED: &str = "Whether the hologram is shown.";
    pub const HOLOGRAM_LINE_SPACING: &str =
        "The distance between the hologram's lines. The default is one line of text.";
    pub const HOLOGRAM_VIEW_RANGE: &str = "From how many nodes away the hologram is seen.";
    pub const LAMP_BLOCK: &str = "The block of the frame's lights.";
    pub const LIGHTS_ENABLED: &str = "Whether lights run around the frame.";
    pub const LIGHT_MODE: &str = "Whether the lights also run during play. betting_only is another name for idle_only.";
    pub const LIGHT_PATTERN: &str = "The pattern of the lights.";
    pub const LIGHT_INTERVAL: &str =
        "Twentieths of a second for each step of the lights. Multiples of 3 run most evenly.";
    pub const RESULT_SECONDS: &str = "How long the result is shown.";
}

/// Reports a payout cap that is not above the smallest stake, under which no bet could win.
pub fn find_payout_cap_conflict(
    values: &Settings,
    min_stake_key: &Key<Money>,
    max_payout_key: &Key<Option<Money>>,
) -> Option<Text> {
    let (min_stake, max_payout) = (values.get(min_stake_key), values.get(max_payout_key)?);
    (min_stake >= max_payout).then(|| {
        tr!(
            "@1 (@2) must be below @3 (@4).",
            min_stake_key.setting.path,
            min_stake,
            max_payout_key.setting.path,
            max_payout
        )
    })
}

/// A station keeps its number until it is removed.
#[derive(Clone, Copy)]
pub struct StationId {
    pub spec: &'static StationSpec,
    pub number: u32,
}

impl StationId {
    /// The key of the station's stored records.
    pub fn to_key(self) -> String {
        format!("{} {}", self.spec.setting_prefix, self.number)
    }

    pub fn to_instance_id(self) -> InstanceId {
        InstanceId::Station(self.spec.setting_prefix, self.number)
    }

    pub fn get_name(self) -> Text {
        tr!("@1 station @2", (self.spec.get_title)(), self.number)
    }

    pub fn is_of_game(self, spec: &StationSpec) -> bool {
        self.spec.id == spec.id
    }
}

impl Ord for StationId {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.spec.id, self.number).cmp(&(other.spec.id, other.number))
    }
}

impl PartialOrd for StationId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for StationId {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for StationId {}
