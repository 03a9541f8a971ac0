//! What Lua reports. A `player` is always a real player, never another mod's fake player.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::api::RoundRequest;
use crate::common::Pos;
use crate::common::position::Pose;

#[derive(Clone, Debug, Deserialize, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The time that the casino asked for has come.
    Tick,
    /// The server stops cleanly.
    Shutdown,
    Join {
        player: String,
    },
    Leave {
        player: String,
    },
    Died {
        player: String,
    },
    InteractRevoked {
        player: String,
    },
    /// Another mod has shown a form to the player, or closed the casino's.
    FormReplaced {
        player: String,
    },
    /// A chat command, by its primary name. From the server's console, `player` may be offline.
    Command {
        player: String,
        name: String,
        text: String,
    },
    /// The submitted fields of the casino's form.
    Fields {
        player: String,
        fields: BTreeMap<String, String>,
    },
    /// The contents of the cash slot have changed.
    CashSlotChanged {
        player: String,
    },
    /// A right click on a cabinet.
    CabinetUsed {
        player: String,
        pos: Pos,
    },
    /// A cabinet was placed from the wielded stack. Without the `Allow` effect, Lua removes it again.
    CabinetPlaced {
        player: String,
        pos: Pos,
    },
    /// The `Allow` effect lets the player dig or rotate the cabinet.
    CabinetDigRequested {
        player: String,
        pos: Pos,
    },
    /// A cabinet's map block became active, or the cabinet was created, rotated or removed.
    CabinetLoaded {
        pos: Pos,
    },
    /// A punch or a right click on a station block.
    StationClicked {
        player: String,
        pos: Pos,
        is_punch: bool,
    },
    /// Answers the `PickSurface` effect: a right click on the face of `under` that is adjacent to `above`.
    SurfacePicked {
        player: String,
        under: Pos,
        above: Pos,
    },
    /// Answers the `EmergeArea` effect.
    AreaEmerged {
        request_id: u32,
    },
    /// `minislots.play_round`
    PlayRound {
        request_id: u32,
        player: String,
        request: RoundRequest,
    },
    /// `minislots.get_balance`
    QueryBalance {
        request_id: u32,
        player: String,
    },
    /// `minislots.build_station`. `grid_size` is the reels and rows of a slot machine.
    BuildStation {
        game: String,
        pose: Pose,
        grid_size: (u8, u8),
    },
}

impl Event {
    pub fn get_player(&self) -> Option<&str> {
        match self {
            Self::Join { player }
            | Self::Leave { player }
            | Self::Died { player }
            | Self::InteractRevoked { player }
            | Self::FormReplaced { player } => Some(player),
            _ => self.get_requester(),
        }
    }

    /// The player who has asked for something, and so expects an answer.
    pub fn get_requester(&self) -> Option<&str> {
        match self {
            Self::Command { player, .. }
            | Self::Fields { player, .. }
            | Self::CashSlotChanged { player }
            | Self::CabinetUsed { player, .. }
            | Self::CabinetPlaced { player, .. }
            | Self::CabinetDigRequested { player, .. }
            | Self::StationClicked { player, .. }
            | Self::PlayRound { player, .. }
            | Self::SurfacePicked { player, .. } => Some(player),
            _ => None,
        }
    }
}
