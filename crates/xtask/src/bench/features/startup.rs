//! Times startup: from the first line of `init.lua` through the first steps, which open the ledger and announce the
//! meshes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use testbed::{ServerBuilder, project};

use super::fixtures;
use crate::bench::harness::{self, Harness};
use crate::bench::table::{self, compute_median, format_number};

const SAMPLE_COUNT: usize = 3;

pub fn run_benchmark(harness: &Harness, large_world: &Path) -> Result<()> {
    // With this dependency in the bare game, only the casino loads after the timing mod.
    let conf = fs::read_to_string(project::get_repository_root().join("mod.conf"))? + "\ndepends = bench\n";
    let server = harness.configure_server().with_bare_game().with_mod_file("minislots", "mod.conf", conf);
    table::print_header(&["Loading", "CPU, ms"]);
    for (label, server) in [
        ("The built-in machines, in a new world", server.clone()),
        ("With the large ledger", server.clone().with_world(large_world)),
        ("With the large machine", fixtures::add_machine_mod(server, [("large", fixtures::generate_large_machine())])),
    ] {
        let times = (0..SAMPLE_COUNT).map(|_| measure_startup_ms(server.clone())).collect::<Result<Vec<_>>>()?;
        table::print_row(&[label, &format_number(compute_median(times))]);
    }
    Ok(())
}

fn measure_startup_ms(server: ServerBuilder) -> Result<f64> {
    let server = server.start()?;
    let load_microseconds =
        server.run_lua("return bench.load_microseconds")?.as_f64().context("bench.load_microseconds is not set")?;
    Ok(load_microseconds / 1e3 + harness::take_timings(&server)?.total_cpu_ms)
}
