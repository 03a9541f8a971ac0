//! Small and large benchmark inputs. The machines are randomly generated, so that no code is tuned to them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use itertools::Itertools;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use testbed::{ServerBuilder, files};

use crate::bench::harness::{Harness, get_bench_mod_path};
use crate::shell;

/// The kind and TOML fields of each bonus round. The kind also names a machine on which nearly every spin triggers it.
pub const BONUS_ROUNDS: [(&str, &str); 3] = [
    ("free_spins", "spins = 2"),
    ("wheel", "prizes = [[5, 9], [10, 5], [20, 3], [50, 2], [100, 1], [500, 1]]"),
    ("pick", "prizes = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 40]\npicks = 1"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputSize {
    Small,
    Large,
}

impl InputSize {
    pub const ALL: [Self; 2] = [Self::Small, Self::Large];

    pub fn select<T>(self, small: T, large: T) -> T {
        if self == Self::Small { small } else { large }
    }

    pub fn get_machine_name(self) -> &'static str {
        self.select("golden7s", "large")
    }

    pub fn get_stops(self) -> &'static str {
        self.select("3,7,12", "1,2,3,4,5,6,7,8")
    }

    /// A server with this size's ledger and machines.
    pub fn configure_server(self, harness: &Harness, large_world: &Path) -> ServerBuilder {
        let server = harness.configure_server().with_setting("minislots.allow_player_edge", true);
        let server = self.select(server.clone(), server.with_world(large_world));
        let bonus_machines = BONUS_ROUNDS.map(|(kind, fields)| {
            (
                kind,
                format!("min_bonus = 1\n{}\n[bonus]\nkind = {kind:?}\n{fields}", self.generate_definition(kind, 0.6)),
            )
        });
        add_machine_mod(server, bonus_machines.into_iter().chain([("large", generate_large_machine())]))
    }

    /// `bonus_probability` is the probability that a stop shows the bonus symbol.
    fn generate_definition(self, name: &str, bonus_probability: f64) -> String {
        let (reel_count, row_count, payline_count, stop_count, symbol_count) =
            self.select((3, 3, 9, 20, 6), (8, 5, 100, 200, 20));
        let mut rng = StdRng::seed_from_u64(1);
        let mut choose_symbol = |stop: usize| match stop {
            0 => "scatter".to_owned(),
            _ if stop % 19 == 1 => "wild".to_owned(),
            _ if stop < symbol_count + 2 => format!("s{}", stop - 2),
            _ if rng.random_bool(bonus_probability) => "bonus".to_owned(),
            _ => format!("s{}", rng.random_range(0..symbol_count)),
        };
        let strips = (0..reel_count).map(|_| (0..stop_count).map(&mut choose_symbol).collect_vec()).collect_vec();
        let generate_payline = || (0..reel_count).map(|_| rng.random_range(-1..row_count - 1)).collect_vec();
        let paylines = std::iter::repeat_with(generate_payline).unique().take(payline_count).collect_vec();
        let format_run_payouts = |symbol: usize| {
            (3..=reel_count).map(move |length| format!("{length} = {}", (symbol + 4) * length * length / 3))
        };
        let runs = (0..symbol_count - 2)
            .map(|symbol| format!("s{symbol} = {{ {} }}", format_run_payouts(symbol).join(", ")))
            .join("\n");
        format!(
            "name = {name:?}\nrows = {row_count}\nreels = {strips:?}\nlines = {paylines:?}\n\
             linebuttons = [1, 3, 5, {payline_count}]\nbetbuttons = [1, 2, 5]\nscatter_pays = {{ 3 = 2 }}\n\
             [runs]\n{runs}\n"
        )
    }
}

pub fn generate_large_machine() -> String {
    InputSize::Large.generate_definition("large", 0.0)
}

/// Adds a mod with these machines, which have no art.
pub fn add_machine_mod<'a>(
    server: ServerBuilder,
    machines: impl IntoIterator<Item = (&'a str, String)>,
) -> ServerBuilder {
    let (mut server, mut init) = (server, String::new());
    for (name, definition) in machines {
        server = server.with_mod_file("minislots_machines", &format!("{name}.toml"), definition);
        init += &format!(
            "assert(minislots.register_machine_file(core.get_modpath('minislots_machines') .. '/{name}.toml'))\n"
        );
    }
    server.with_lua_mod("minislots_machines", &init)
}

/// Creates two worlds that contain only a ledger: an empty one and a large one.
pub fn create_worlds(harness: &Harness) -> Result<[PathBuf; 2]> {
    const LEDGER_FILE: &str = "minislots.sqlite";
    let server = harness.configure_server().with_bare_game().start()?;
    server.stop()?;
    let worlds = ["bench/new_world", "bench/large_world"].map(shell::get_target_path);
    for world in &worlds {
        files::remove_directory(world)?;
        files::copy_recursive(&server.get_world_directory().join(LEDGER_FILE), &world.join(LEDGER_FILE))?;
    }
    let script = fs::File::open(get_bench_mod_path("large.sql"))?;
    shell::run_command(Command::new("sqlite3").arg("-bail").arg(worlds[1].join(LEDGER_FILE)).stdin(script))?;
    Ok(worlds)
}
