//! Measures a spin's server CPU time and network traffic, and the media and textures that a client needs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use testbed::Server;

use super::burst::{self, BurstResult};
use super::harness::{Harness, MACHINES, map_concurrently};
use super::room::{self, PLAYER_COUNT};
use super::table::{self, ComparisonTable, RatioFormat, format_number};

const TEXTURE_SAMPLE_SPINS: [usize; 4] = [20, 100, 600, burst::TOTAL_SPINS];

pub fn run_benchmark(harnesses: &[Harness]) -> Result<()> {
    eprintln!("Benchmarking spins at a player's rate.");
    let bursts = MACHINES
        .iter()
        .map(|(machine, _)| burst::measure_burst(&harnesses[0], machine, false))
        .collect::<Result<Vec<_>>>()?;
    // The callback meter would add its own time to that of the process.
    let start_server = |harness: &Harness| harness.configure_server().with_setting("bench.meter", false).start();
    let servers = map_concurrently(MACHINES, |_| map_concurrently(harnesses, start_server))?;
    let results = map_concurrently(MACHINES.iter().zip(&servers), |((machine, _), servers)| {
        map_concurrently(harnesses.iter().zip(servers), |(harness, server)| {
            room::measure_room(harness, server, machine)
        })
    })?;

    let table = ComparisonTable::print_header(&format!("For a spin, with {PLAYER_COUNT} players in one room"), results);
    table.print_row("CPU of the server process, ms", RatioFormat::TimesLess, |cost| cost.cpu_ms / cost.spin_count);
    table.print_row("UDP bytes to the room", RatioFormat::TimesLess, |cost| cost.byte_count / cost.spin_count);
    table.print_row("Idle CPU, ms a second", RatioFormat::None, |cost| cost.idle_cpu_ms_per_second.round());
    table.print_row("Spins measured", RatioFormat::None, |cost| cost.spin_count);

    table::print_header(&["In a rush", MACHINES[0].1, MACHINES[1].1]);
    let print_burst_row = |label: &str, format_cell: &dyn Fn(&BurstResult) -> String| {
        table::print_row(&[label.to_owned(), format_cell(&bursts[0]), format_cell(&bursts[1])]);
    };
    print_burst_row("Server CPU for a spin and its skip, ms", &|burst| {
        format_number(burst.server_cpu_ms + burst.maintenance_cpu_ms)
    });
    print_burst_row("Of that, on the ledger's thread", &|burst| format_number(burst.maintenance_cpu_ms));
    for spins in TEXTURE_SAMPLE_SPINS {
        print_burst_row(&format!("Texture names after {spins} spins"), &|burst| {
            burst.texture_counts[spins - 1].to_string()
        });
    }

    let megabytes = servers[0].iter().map(|server| Ok(measure_media_bytes(server)? as f64 / 1e6));
    let cells = RatioFormat::Percentage.format_cells(&megabytes.collect::<Result<Vec<_>>>()?);
    table::print_header(&["Media", "Minislots", "The original", "Ratio"][..=cells.len()]);
    table::print_row(&[vec!["All that a client fetches, MB".to_owned()], cells].concat());
    Ok(())
}

/// The total size of the casino mods' media directories and of the meshes that Minislots generates in the world.
fn measure_media_bytes(server: &Server) -> Result<u64> {
    let mut directories = vec![server.get_world_directory().join("minislots_meshes")];
    for entry in fs::read_dir(server.get_mod_directory(""))?.flatten() {
        if entry.file_name().to_string_lossy().starts_with("minislots") {
            directories.extend(["textures", "models", "sounds", "locale"].map(|kind| entry.path().join(kind)));
        }
    }
    directories.iter().filter(|directory| directory.exists()).map(|directory| measure_path_bytes(directory)).sum()
}

fn measure_path_bytes(path: &Path) -> Result<u64> {
    if path.is_dir() {
        fs::read_dir(path)?.map(|entry| measure_path_bytes(&entry?.path())).sum()
    } else {
        Ok(path.metadata()?.len())
    }
}
