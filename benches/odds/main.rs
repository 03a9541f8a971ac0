//! `cargo bench --bench odds [-- FILE...]`: the CPU time of `par`, `simulate`, `tune` and load-time validation, on the
//! built-in machines, the generated machines and each `FILE`.

mod machine_specs;

use std::hint::black_box;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use itertools::Itertools;
use machine_specs::MACHINE_SPECS;
use minislots::games::reel_slots::mechanics::{SlotMachine, Stop};
use minislots::games::reel_slots::odds::Rtp;
use wait4::Wait4;

/// The brute-force baseline evaluates this many windows, and is extrapolated to the full cycle.
const ENUMERATED_WINDOW_COUNT: usize = 2_000_000;
const SIMULATED_SPIN_COUNT: f64 = 5e6;

/// The resource usage and output of one CLI process.
struct CommandResult {
    seconds: f64,
    megabytes: f64,
    succeeded: bool,
    output: String,
}

fn run_cli(cli_path: &Path, file: &Path, arguments: &str) -> Result<CommandResult> {
    let mut command = Command::new(cli_path);
    command.args(arguments.split(' ')).arg(file).env("RAYON_NUM_THREADS", "1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut output = String::new();
    child.stdout.take().map(|mut stdout| stdout.read_to_string(&mut output)).transpose()?;
    let exit = child.wait4()?;
    let seconds = (exit.rusage.utime + exit.rusage.stime).as_secs_f64();
    Ok(CommandResult { seconds, megabytes: exit.rusage.maxrss as f64 / 1e6, succeeded: exit.status.success(), output })
}

/// Returns the seconds per window of a brute-force enumeration with the server's compiled evaluator.
fn time_enumeration(game: &SlotMachine) -> Result<f64> {
    let (wager, strips) = (game.create_wager(None, None)?, &game.get_definition().strips);
    let (mut stops, mut sum) = (vec![Stop::default(); strips.len()], 0);
    let start_time = ThreadTime::now();
    for _ in 0..ENUMERATED_WINDOW_COUNT {
        sum += game.score_spin(&stops.iter().copied().collect(), wager).get_total_win();
        for (stop, strip) in stops.iter_mut().zip(strips) {
            stop.index = if usize::from(stop.index) + 1 < strip.len() { stop.index + 1 } else { 0 };
            if stop.index > 0 {
                break;
            }
        }
    }
    black_box(sum);
    Ok(start_time.elapsed().as_secs_f64() / ENUMERATED_WINDOW_COUNT as f64)
}

/// Returns the seconds to parse and compile `source` and to compute the RTP of every wager.
fn time_loading(source: &str) -> Result<f64> {
    let start_time = ThreadTime::now();
    for _ in 0..10 {
        let game = SlotMachine::from_toml(source)?;
        black_box(game.iter_wagers().map(|wager| Rtp::compute_for_wager(&game, wager)).collect_vec());
    }
    Ok(start_time.elapsed().as_secs_f64() / 10.0)
}

fn benchmark_machine(cli_path: &Path, file: &Path) -> Result<()> {
    let source = fs::read_to_string(file)?;
    let game = SlotMachine::from_toml(&source)?;
    let machine = game.get_definition();
    let par_results: Vec<_> = (0..3).map(|_| run_cli(cli_path, file, "par --json")).try_collect()?;
    let median_par = par_results.iter().sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect_vec()[1];
    let sheet: serde_json::Value = serde_json::from_str(&median_par.output)?;
    let (cycle, hit_frequency) =
        (sheet["cycle"].as_f64().unwrap_or(0.0), sheet["hit_frequency"].as_f64().unwrap_or(0.0));
    let seconds_per_window = time_enumeration(&game)?;
    let simulation = run_cli(cli_path, file, &format!("simulate --spins {SIMULATED_SPIN_COUNT}"))?;
    let time_tuning = |arguments: &str| {
        let result = run_cli(cli_path, file, arguments)?;
        anyhow::Ok(format!("{:.2}{}", result.seconds, if result.succeeded { " " } else { "!" }))
    };
    println!(
        "{:<18}{cycle:>8.1e}{:>6}{:>9.1}{}{:>6.0}{:>7.0}{:>9.1e}{:>12}{:>8.1}{:>8}{:>8}{:>8.2}",
        machine.name,
        machine.paylines.len(),
        median_par.seconds * 1e3,
        if sheet["simulated_spins"] == 0 { " " } else { "*" },
        median_par.megabytes,
        seconds_per_window * 1e9,
        seconds_per_window * cycle,
        match seconds_per_window * cycle / median_par.seconds {
            ratio if ratio < 1e6 => format!("{ratio:.0}"),
            ratio => format!("{ratio:.1e}"),
        },
        SIMULATED_SPIN_COUNT / simulation.seconds / 1e6,
        time_tuning("tune --rtp 92")?,
        time_tuning(&format!("tune --rtp 92 --hit {}", (hit_frequency * 100.0).round() + 5.0))?,
        time_loading(&source)? * 1e3,
    );
    Ok(())
}

fn main() -> Result<()> {
    let build_status =
        Command::new(env!("CARGO")).args(["build", "--quiet", "--release", "--bin", "minislots"]).status()?;
    ensure!(build_status.success(), "`cargo build --release --bin minislots` failed");
    let cli_path = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("minislots");
    let mut files: Vec<_> = fs::read_dir("machines")?.map_ok(|entry| entry.path()).try_collect()?;
    files.retain(|file| file.is_file());
    files.sort();
    for spec in MACHINE_SPECS {
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.toml", spec.name));
        fs::write(&file, spec.to_toml())?;
        files.push(file);
    }
    files.extend(env::args().skip(1).filter(|argument| !argument.starts_with("--")).map(PathBuf::from));

    println!(
        "                                  whole `par`     every window     `par` is  rounds    tune   --hit    load"
    );
    println!(
        "machine              cycle lines       ms     MB     ns        s    x faster     M/s       s       s      ms"
    );
    files.iter().try_for_each(|file| benchmark_machine(&cli_path, file))?;
    println!(
        "\nCPU time on one core. The visit to every window is timed on the first {ENUMERATED_WINDOW_COUNT} and extrapolated.\n\
         `tune` aims at 92%, and with --hit also at 5 points more hits; ! marks a target that was out of reach.\n\
         * marks a par sheet whose distribution is simulated."
    );
    Ok(())
}
