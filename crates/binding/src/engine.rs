//! The one object that Lua holds. No method raises an error: each gives a value, or nil and the cause.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;

use minislots::app::{Casino, GameRegistry, describe_panic, parse_card_game};
use minislots::common::Unit;
use minislots::formspec::{Coordinates, Viewport};
use minislots::games::reel_slots::definition::{MachineDefinition, ValidationErrors};
use minislots::games::reel_slots::mechanics::{SlotMachine, Stops, Wager};
use minislots::games::reel_slots::odds;
use minislots::games::reel_slots::view::MachineRenderer;
use minislots::host::{Event, World};
use minislots::placement::cards::{CardGame, CardParSheet};
use minislots::services::forms::get_coordinates;
use minislots::settings::{Settings, keys};
use mlua::prelude::*;
use serde_json::Value;

use crate::definition;
use crate::values::{self, CallResult, format_error, to_lua};
use crate::world::LuaWorld;

pub struct Engine {
    registry: Rc<GameRegistry>,
    casino: RefCell<Casino>,
    coordinates: Coordinates,
    allows_player_edge: bool,
    card_games: RefCell<BTreeMap<String, Box<dyn CardGame>>>,
    unit: Unit,
}

impl Engine {
    pub fn new(world: LuaTable, world_directory: PathBuf) -> Self {
        let (world, registry) = (Rc::new(LuaWorld(world)), Rc::new(GameRegistry::default()));
        let settings = Settings::from_conf(GameRegistry::create_settings_table(), |name| world.get_setting(name)).0;
        Self {
            unit: keys::UNIT.read_from_conf(|name| world.get_setting(name)),
            casino: RefCell::new(Casino::new(world, Rc::clone(&registry), world_directory, rand::make_rng())),
            registry,
            card_games: RefCell::default(),
            coordinates: get_coordinates(&settings),
            allows_player_edge: settings.get(&keys::ALLOW_PLAYER_EDGE),
        }
    }

    /// Registers a machine, and returns the properties of its node.
    fn register_machine(
        &self,
        game: Result<SlotMachine, ValidationErrors>,
        textures: &[LuaString],
    ) -> CallResult<Value> {
        let textures: Vec<_> = textures.iter().map(LuaString::to_string_lossy).collect();
        let game = game.map_err(format_error)?;
        self.card_games.borrow_mut().remove(&game.get_definition().name);
        let node = self.registry.register_machine(game, textures.iter().map(String::as_str));
        serde_json::to_value(node).map_err(format_error)
    }

    fn register_card_game(
        &self,
        game: Box<dyn CardGame>,
        source: Option<&str>,
        textures: &[LuaString],
    ) -> CallResult<Value> {
        let textures: Vec<_> = textures.iter().map(LuaString::to_string_lossy).collect();
        let node = self.registry.register_card_game(&*game, source, &textures);
        self.card_games.borrow_mut().insert(game.get_definition().name.clone(), game);
        serde_json::to_value(node).map_err(format_error)
    }

    fn with_renderer<T>(
        &self,
        name: &LuaValue,
        callback: impl FnOnce(&MachineRenderer) -> CallResult<T>,
    ) -> CallResult<T> {
        callback(&self.registry.machines.find_machine(&values::read_string(name, "name")?)?.renderer)
    }

    fn render_formspec(&self, renderer: &MachineRenderer, options: &LuaValue) -> CallResult<String> {
        let (mut stops, mut coordinates) = (renderer.get_initial_stops(), self.coordinates);
        let options = if options.is_nil() { None } else { Some(values::read_table(options, "options")?) };
        for pair in options.iter().flat_map(|options| options.pairs::<LuaValue, LuaValue>()) {
            let (key, value) = pair.map_err(format_error)?;
            match values::read_string(&key, "an option's name")?.as_str() {
                "stops" => stops = read_stops(renderer.get_game(), &value)?,
                "coordinates" => {
                    coordinates = match values::read_string(&value, "coordinates")?.as_str() {
                        "real" => Coordinates::Real,
                        "legacy" => Coordinates::Legacy,
                        other => return Err(format!("coordinates must be \"real\" or \"legacy\", not {other:?}")),
                    }
                }
                other => return Err(format!("there is no option {other:?}; there are \"stops\" and \"coordinates\"")),
            }
        }
        let viewport = Viewport { coordinates, ..Viewport::default() };
        Ok(self.unit.run_scoped(|| renderer.render_preview(&stops).to_formspec(viewport)))
    }
}

fn read_stops(game: &SlotMachine, stops: &LuaValue) -> CallResult<Stops> {
    let numbers = values::read_table(stops, "stops")?
        .sequence_values()
        .map(|stop| values::read_number(&stop.map_err(format_error)?, "each stop"));
    game.parse_stops(&numbers.collect::<CallResult<Vec<_>>>()?).map_err(format_error)
}

fn read_wager(game: &SlotMachine, lines: &LuaValue, bet: &LuaValue) -> CallResult<Wager> {
    game.create_wager(
        values::read_optional_integer(lines, "lines")?.map(|lines| lines as usize),
        values::read_optional_integer(bet, "bet")?,
    )
    .map_err(format_error)
}

/// Adds a method from which neither an error nor a panic escapes.
fn add_guarded_method<A: FromLuaMulti, R: IntoLua>(
    methods: &mut impl LuaUserDataMethods<Engine>,
    name: &str,
    method: impl Fn(&Lua, &Engine, A) -> CallResult<R> + 'static,
) {
    methods.add_method(name, move |lua, engine, arguments| {
        Ok(catch_unwind(AssertUnwindSafe(|| method(lua, engine, arguments)))
            .unwrap_or_else(|panic| Err(describe_panic(&*panic))))
    });
}

impl LuaUserData for Engine {
    fn add_methods<M: LuaUserDataMethods<Self>>(methods: &mut M) {
        add_guarded_method(
            methods,
            "register_machine",
            |lua, engine, (table, textures): (LuaValue, Vec<LuaString>)| {
                if let Some(game) = definition::read_card_table(&table)? {
                    return to_lua(lua, &engine.register_card_game(game, None, &textures)?);
                }
                let game = SlotMachine::new(definition::read_definition(&table)?);
                to_lua(lua, &engine.register_machine(game, &textures)?)
            },
        );
        add_guarded_method(
            methods,
            "register_machine_toml",
            |lua, engine, (source, textures): (LuaString, Vec<LuaString>)| {
                let source = MachineDefinition::decode_file(source.as_bytes().to_vec()).map_err(format_error)?;
                let mut cabinet = match parse_card_game(&source) {
                    Some(game) => engine.register_card_game(game.map_err(format_error)?, Some(&source), &textures)?,
                    None => engine.register_machine(SlotMachine::from_toml(&source), &textures)?,
                };
                cabinet["definition"] = toml::from_str(&source).map_err(format_error)?;
                to_lua(lua, &cabinet)
            },
        );
        add_guarded_method(methods, "register_game", |lua, engine, table: LuaValue| {
            let tree = definition::read_game_tree(&table)?;
            to_lua(lua, &engine.registry.register_custom_game(&tree, engine.allows_player_edge).map_err(format_error)?)
        });
        add_guarded_method(methods, "register_money", |_, engine, (item, mg): (LuaValue, LuaValue)| {
            engine
                .registry
                .currency
                .register_item(&values::read_string(&item, "item")?, values::read_number(&mg, "mg")?)
                .map(|()| true)
        });
        add_guarded_method(
            methods,
            "evaluate",
            |lua, engine, (name, stops, lines, bet): (LuaValue, LuaValue, LuaValue, LuaValue)| {
                engine.with_renderer(&name, |renderer| {
                    let game = renderer.get_game();
                    to_lua(lua, &game.evaluate_spin(&read_stops(game, &stops)?, read_wager(game, &lines, &bet)?))
                })
            },
        );
        add_guarded_method(methods, "par", |lua, engine, (name, lines, bet): (LuaValue, LuaValue, LuaValue)| {
            if let Some(game) =
                engine.card_games.borrow().get(values::read_string(&name, "name")?.trim_start_matches("minislots:"))
            {
                let bet = game.get_definition().select_bet(values::read_optional_integer(&bet, "bet")?)?;
                return to_lua(lua, &CardParSheet::new(game.get_definition(), game.wait_for_odds(), bet));
            }
            engine.with_renderer(&name, |renderer| {
                to_lua(
                    lua,
                    &odds::compute_par_sheet(renderer.get_game(), read_wager(renderer.get_game(), &lines, &bet)?),
                )
            })
        });
        add_guarded_method(methods, "formspec", |_, engine, (name, options): (LuaValue, LuaValue)| {
            engine.with_renderer(&name, |renderer| engine.render_formspec(renderer, &options))
        });
        add_guarded_method(methods, "list_meshes", |lua, engine, ()| {
            let machines = engine.registry.machines.list_machines();
            let meshes = machines.iter().flat_map(|machine| machine.renderer.iter_meshes());
            lua.create_table_from(meshes.map(|mesh| (mesh.name.as_str(), mlua::BString::from(&mesh.bytes[..]))))
                .map_err(format_error)
        });
        add_guarded_method(methods, "list_commands", |lua, _, ()| to_lua(lua, &GameRegistry::list_commands()));
        add_guarded_method(methods, "list_privileges", |lua, _, ()| to_lua(lua, &GameRegistry::list_privileges()));
        add_guarded_method(methods, "handle_event", |lua, engine, (now, event): (f64, LuaTable)| {
            let effects =
                engine.casino.try_borrow_mut().map_err(format_error)?.handle_event(now, values::read_event(&event)?);
            to_lua(lua, &effects)
        });
        add_guarded_method(methods, "check_event", |_, _, event: LuaTable| match values::read_event(&event)? {
            Event::BuildStation { game, .. } => GameRegistry::find_station_game(&game).map(|_| true),
            _ => Ok(true),
        });
        add_guarded_method(methods, "get_next_deadline", |_, engine, ()| {
            Ok(engine.casino.try_borrow().map_err(format_error)?.get_next_deadline())
        });
    }
}
