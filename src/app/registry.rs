//! The games and the money of this server.

use std::rc::Rc;

use serde::Serialize;

use super::card_games::BUILT_IN_CARD_GAMES;
use super::{join_gift, operator_command, player_command};
use crate::common::Text;
use crate::games::custom::CustomGames;
use crate::games::reel_slots::definition::CabinetShape;
use crate::games::reel_slots::mechanics::SlotMachine;
use crate::games::reel_slots::session::{MachineCatalog, ReelSlotsGame};
use crate::games::reel_slots::view::{AnimatedTile, MachineRenderer};
use crate::placement::cabinet::{ADMIN_PRIVILEGE, CabinetGames};
use crate::placement::cards::CardGame;
use crate::placement::station::{StationGame, get_admin_command};
use crate::services::commands::{CommandSpec, PrivilegeSpec};
use crate::services::currency::CurrencyRegistry;
use crate::settings::SettingsTable;
use crate::{games, tr};

/// A new station game is one line here.
#[rustfmt::skip]
pub(super) static STATION_GAMES: &[&dyn StationGame] = &[
    &games::mines::Mines,
    &games::roulette::Roulette,
    &games::lever_slots::LeverSlots,
];

/// What Lua needs to register a cabinet's node.
#[derive(Serialize)]
pub struct CabinetNode {
    name: String,
    description: String,
    is_big: bool,
    is_table: bool,
    is_card_game: bool,
    texture: String,
    attract_tiles: Vec<AnimatedTile>,
    warnings: Vec<String>,
}

/// Mods add machines and money while they load.
#[derive(Default)]
pub struct GameRegistry {
    pub(super) cabinet_games: Rc<CabinetGames>,
    pub machines: Rc<MachineCatalog>,
    pub custom_games: Rc<CustomGames>,
    pub currency: Rc<CurrencyRegistry>,
}

impl GameRegistry {
    /// `texture_names` lists the files in the `textures` directory of the machine's mod.
    pub fn register_machine<'a>(
        &self,
        machine: SlotMachine,
        texture_names: impl IntoIterator<Item = &'a str>,
    ) -> CabinetNode {
        let machine = self.machines.register_machine(MachineRenderer::new(machine, texture_names));
        let definition = machine.get_definition();
        let node = CabinetNode {
            name: definition.name.clone(),
            description: definition.description.clone(),
            is_big: definition.shape == CabinetShape::UprightBig,
            is_table: false,
            is_card_game: false,
            texture: machine.renderer.render_cabinet_texture(),
            attract_tiles: machine.renderer.list_attract_tiles(),
            warnings: definition.warnings.clone(),
        };
        self.cabinet_games.register_game(Rc::new(ReelSlotsGame { machine, catalog: Rc::clone(&self.machines) }));
        node
    }

    /// As [`Self::register_machine`]. `source` is the text of the game's file, if it has one.
    pub fn register_card_game(
        &self,
        game: &dyn CardGame,
        source: Option<&str>,
        texture_names: &[String],
    ) -> CabinetNode {
        let (definition, (default_texture, is_table)) = (game.get_definition(), game.get_node_appearance());
        let own_texture = format!("minislots_{}_cabinet_graphics.png", definition.name);
        let is_built_in = source.is_some_and(|source| BUILT_IN_CARD_GAMES.contains(&source));
        self.cabinet_games.register_game(game.to_cabinet_game(!is_built_in));
        CabinetNode {
            name: definition.name.clone(),
            description: definition.description.clone(),
            is_big: false,
            is_table,
            is_card_game: true,
            texture: if texture_names.contains(&own_texture) { own_texture } else { default_texture.to_owned() },
            attract_tiles: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The title of the game that has this `name` in the ledger, or the name itself if it is no longer registered.
    pub fn get_game_title(&self, name: &str) -> Text {
        let find_station_title =
            || STATION_GAMES.iter().find(|game| game.get_name() == name).map(|game| game.get_title());
        self.cabinet_games
            .find_game(name)
            .map(|game| game.get_title())
            .or_else(find_station_title)
            .or_else(|| self.custom_games.find_game(name).map(|game| Text::from_mod(&game.description)))
            .unwrap_or_else(|| name.into())
    }

    pub fn find_station_game(id: &str) -> Result<&'static dyn StationGame, String> {
        STATION_GAMES.iter().copied().find(|game| game.get_spec().id == id).ok_or_else(|| {
            let ids: Vec<_> = STATION_GAMES.iter().map(|game| game.get_spec().id).collect();
            format!("game must be one of {}, not {id:?}", ids.join(", "))
        })
    }

    pub fn create_settings_table() -> SettingsTable {
        SettingsTable::new(STATION_GAMES.iter().filter_map(|game| game.get_settings()))
    }

    pub fn list_commands() -> Vec<CommandSpec> {
        let general = [player_command::get_spec(), operator_command::get_spec(), join_gift::get_spec()];
        let of_games = STATION_GAMES
            .iter()
            .flat_map(|game| game.get_player_command().into_iter().chain([get_admin_command(game.get_spec())]));
        general.into_iter().chain(of_games).collect()
    }

    pub fn list_privileges() -> Vec<PrivilegeSpec> {
        let of_cabinets =
            PrivilegeSpec { name: ADMIN_PRIVILEGE, description: tr!("Can run the server's slot machines") };
        let of_stations = STATION_GAMES.iter().map(|game| PrivilegeSpec {
            name: game.get_spec().admin_privilege,
            description: tr!("Can build and run the @1 stations", game.get_title()),
        });
        [of_cabinets].into_iter().chain(of_stations.filter(|privilege| privilege.name != ADMIN_PRIVILEGE)).collect()
    }
}
