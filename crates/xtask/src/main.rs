//! The project's tasks, one module each. They share `dependencies`, `latest_engine`, `demo_server` and `shell`.

mod art;
mod bench;
mod demo;
mod demo_server;
mod dependencies;
mod dist;
mod drive;
mod latest_engine;
mod shell;
mod soak;
mod test;
mod typecheck;

use std::process::ExitCode;

use clap::Parser;

/// Sets up, tests, measures and packages Minislots.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the mod and start a ready casino
    Demo(demo::Options),
    /// Run the linters, the type check and all tests
    Test(test::Options),
    /// Run the long crash, load and large-ledger tests, and print their measurements
    Soak(soak::Options),
    /// Control a real client in the demo casino, on a virtual display, with commands from standard input
    Drive(drive::Options),
    /// Benchmark the release build and print Markdown tables
    Bench(bench::Options),
    /// Build the mod directory and its zip in target/dist, for every platform that can be built here
    Dist(dist::Options),
    /// Generate the textures, models and sounds from their sources in art/
    Art,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Demo(options) => demo::run_demo(options),
        Task::Test(options) => test::run_tests(options),
        Task::Soak(options) => soak::run_soak_tests(options),
        Task::Drive(options) => drive::drive_client(options),
        Task::Bench(options) => bench::run_benchmarks(options),
        Task::Dist(options) => dist::build_distribution(options),
        Task::Art => art::generate_media(),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
