//! Runs every scenario at both input sizes and prints the tables.

use anyhow::Result;

use super::action_timer::{self, ActionTimer, Scenario};
use super::fixtures::{self, InputSize};
use super::{cabinet, cli, commands, startup, stations};
use crate::bench::harness::{Harness, map_concurrently};

const SCENARIOS: [(&str, &[Scenario]); 4] = [
    ("At a cabinet", &[cabinet::time_cabinet_actions, cabinet::time_bonus_rounds]),
    ("Command", &[commands::time_chat_commands]),
    ("Lua function", &[commands::time_lua_api]),
    ("At a station", &[stations::time_mines, stations::time_roulette, stations::time_lever_slots]),
];

pub fn run_benchmark(harness: &Harness) -> Result<()> {
    eprintln!("Timing the features.");
    let worlds @ [_, large_world] = &fixtures::create_worlds(harness)?;
    startup::run_benchmark(harness, large_world)?;
    let timings = map_concurrently(SCENARIOS, |(_, scenarios)| {
        map_concurrently(InputSize::ALL, |size| {
            let samples = map_concurrently(scenarios, |scenario| {
                ActionTimer::run_scenario(size.configure_server(harness, large_world), size, *scenario)
            })?;
            Ok(samples.concat())
        })
    })?;
    for ((title, _), samples) in SCENARIOS.iter().zip(&timings) {
        action_timer::print_cpu_table(title, samples);
    }
    action_timer::print_disk_wait_table(timings.iter().flatten().flatten());
    cli::run_benchmark(worlds)
}
