//! Measures the real client's memory growth and the frame rate of its reels.

use std::collections::HashSet;
use std::path::Path;
use std::thread::{self, sleep};
use std::time::Duration;

use anyhow::{Context, Result};
use testbed::{Client, Form, Server};

use super::burst;
use super::harness::{self, Harness, Implementation, MACHINES, map_concurrently};
use super::table::{self, ComparisonTable, RatioFormat, format_number};
use crate::shell;

const PLAYER_NAME: &str = "player";
const SPIN_COUNT: usize = 20;
/// Memory use is independent of the frame rate, and four clients at this rate fit on two cores.
const MEMORY_TEST_FPS: u32 = 12;
/// Several frames at `MEMORY_TEST_FPS`.
const RENDER_DELAY: Duration = Duration::from_millis(500);
const RECORDED_SECONDS: f64 = 3.0;
/// The interval, in seconds after a spin's first frame, in which frames are counted. The reels of both implementations
/// spin throughout it.
const FRAME_COUNT_WINDOW: std::ops::Range<f64> = 0.2..1.7;

pub fn run_benchmark(harnesses: &[Harness]) -> Result<()> {
    eprintln!("Benchmarking the real client.");
    let covering_forms = map_concurrently(MACHINES, |(machine, _)| collect_covering_forms(&harnesses[0], machine))?;
    let growths = map_concurrently(MACHINES.iter().zip(&covering_forms), |((machine, _), forms)| {
        map_concurrently(harnesses, |harness| {
            measure_memory_growth(
                harness,
                machine,
                if matches!(harness.implementation, Implementation::Minislots) { forms } else { &[] },
            )
        })
    })?;
    let mut results = Vec::new();
    for ((machine, _), growths) in MACHINES.iter().zip(growths) {
        let measurements =
            harnesses.iter().zip(growths).map(|(harness, growth)| Ok((growth, measure_frame_rate(harness, machine)?)));
        results.push(measurements.collect::<Result<_>>()?);
    }
    let table = ComparisonTable::print_header("In the real client", results);
    table.print_row(
        &format!("Memory growth over {SPIN_COUNT} spins, MiB"),
        RatioFormat::Percentage,
        |([growth_after_spins, _], _)| *growth_after_spins,
    );
    table.print_row(
        "Ours once every line, symbol and bonus screen is seen, MiB",
        RatioFormat::Percentage,
        |([_, max_growth], _)| *max_growth,
    );
    table.print_row("Reel pictures a second", RatioFormat::TimesMore, |(_, fps)| *fps);

    table::print_header(&["Memory growth on opening, MiB", "The paytable", "Then the paylines"]);
    for (machine, title) in MACHINES {
        let [paytable, paylines] = measure_help_memory(&harnesses[0], machine)?.map(format_number);
        table::print_row(&[title, &paytable, &paylines]);
    }
    Ok(())
}

/// Runs a burst and keeps each form that is the first to reference a texture or a font.
fn collect_covering_forms(harness: &Harness, machine: &str) -> Result<Vec<Form>> {
    let (mut forms, mut names) = (burst::measure_burst(harness, machine, true)?.forms, HashSet::new());
    forms.retain(|form| {
        let previous_count = names.len();
        names.extend(form.get_textures());
        names.extend(form.find_elements("style_type").iter().map(|style| style.get_arg(1)));
        names.len() > previous_count
    });
    Ok(forms)
}

/// Starts a server and a client, and opens the form of `machine`.
fn start_client_at_machine(harness: &Harness, machine: &str, fps: u32) -> Result<(Server, Client)> {
    let server = harness.configure_server().start()?;
    // Software rendering on two cores needs the smallest default window and no post-processing.
    let client = Client::builder(PLAYER_NAME)
        .with_window_size(1024, 600)
        .with_setting("enable_post_processing", false)
        .with_setting("fps_max", fps)
        .with_setting("fps_max_unfocused", fps)
        .join(&server)?;
    harness::set_up_machine(&server, machine, PLAYER_NAME)?;
    // The client does not signal when it has rendered the machine or its form.
    sleep(Duration::from_secs(2));
    // The original creates its form on the first click, and the client opens it on the second.
    for _ in 0..2 {
        client.right_click()?;
        sleep(Duration::from_secs(1));
    }
    Ok((server, client))
}

fn start_spin(server: &Server) -> Result<()> {
    server.run_lua(&format!("bench.press_spin(core.get_player_by_name('{PLAYER_NAME}'))")).map(drop)
}

/// Returns the growth in MiB after `SPIN_COUNT` spins, which depends on their outcomes, and after also showing `forms`,
/// which does not.
fn measure_memory_growth(harness: &Harness, machine: &str, forms: &[Form]) -> Result<[f64; 2]> {
    let (server, client) = start_client_at_machine(harness, machine, MEMORY_TEST_FPS)?;
    let baseline_bytes = client.read_resident_bytes()? as f64;
    let measure_growth_mib =
        || anyhow::Ok((client.read_resident_bytes()? as f64 - baseline_bytes) / f64::from(1 << 20));
    for _ in 0..SPIN_COUNT {
        start_spin(&server)?;
        harness::wait_for_round_end(&server)?;
    }
    let growth_after_spins = measure_growth_mib()?;
    for Form { name, text } in forms {
        server.run_lua(&format!("core.show_formspec('{PLAYER_NAME}', '{name}', [==[{text} ]==])"))?;
        sleep(RENDER_DELAY);
    }
    Ok([growth_after_spins, measure_growth_mib()?])
}

/// Returns the growth in MiB on opening the paytable, and then on opening the paylines.
fn measure_help_memory(harness: &Harness, machine: &str) -> Result<[f64; 2]> {
    let (server, client) = start_client_at_machine(harness, machine, MEMORY_TEST_FPS)?;
    let measure_screen = |button: &str| {
        let baseline_bytes = client.read_resident_bytes()? as f64;
        server.run_lua(&format!("bench.press_button(core.get_player_by_name('{PLAYER_NAME}'), '{button}')"))?;
        sleep(RENDER_DELAY * 6);
        anyhow::Ok((client.read_resident_bytes()? as f64 - baseline_bytes) / f64::from(1 << 20))
    };
    Ok([measure_screen("help")?, measure_screen("showpaylines")?])
}

/// Measures the first spin, when the client's caches are cold.
fn measure_frame_rate(harness: &Harness, machine: &str) -> Result<f64> {
    let (server, client) = start_client_at_machine(harness, machine, 60)?;
    let hashes_path = shell::get_target_path("bench.md5");
    thread::scope(|scope| {
        let recording = scope.spawn(|| client.record_frame_hashes(&hashes_path, [320, 40], RECORDED_SECONDS));
        sleep(Duration::from_millis(700));
        start_spin(&server)?;
        recording.join().expect("recording does not panic")
    })?;
    drop((client, server));
    let change_times = read_frame_change_times(&hashes_path)?;
    let first_change = change_times.first().context("the reels did not move")?;
    let frame_count = change_times.iter().filter(|time| FRAME_COUNT_WINDOW.contains(&(*time - first_change))).count();
    Ok(frame_count as f64 / (FRAME_COUNT_WINDOW.end - FRAME_COUNT_WINDOW.start))
}

/// The times, in seconds, at which the band across the center of the reels differs from the previous frame.
fn read_frame_change_times(recording: &Path) -> Result<Vec<f64>> {
    let listing = std::fs::read_to_string(recording)?;
    let hashes: Vec<_> =
        listing.lines().filter(|line| !line.starts_with('#')).map(|line| line.rsplit(' ').next()).collect();
    Ok((1..hashes.len()).filter(|&frame| hashes[frame] != hashes[frame - 1]).map(|frame| frame as f64 / 60.0).collect())
}
