//! Runs a scenario of player actions and records how long each one blocked the server.

use std::cell::RefCell;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use testbed::{Player, Server, ServerBuilder};

use super::fixtures::InputSize;
use crate::bench::harness::{self, CallbackTimings};
use crate::bench::table::{self, compute_median, format_number};

pub const PLAYER_NAME: &str = "player";
const RUN_COUNT: usize = 3;

/// A scenario must restore the initial state, because it runs `RUN_COUNT` times.
pub type Scenario = fn(&ActionTimer) -> Result<()>;

#[derive(Clone)]
pub struct Sample {
    label: String,
    timings: CallbackTimings,
    /// Whether money moved to or from the inventory, which blocks on a disk sync.
    is_transfer: bool,
}

pub struct ActionTimer {
    pub server: Server,
    pub player: Player,
    pub size: InputSize,
    samples: RefCell<Vec<Sample>>,
}

impl ActionTimer {
    pub fn run_scenario(server: ServerBuilder, size: InputSize, scenario: Scenario) -> Result<Vec<Sample>> {
        let server = server.start()?;
        let player = server.join(PLAYER_NAME)?;
        server.grant_privileges(PLAYER_NAME, "server")?;
        player.run_command(&format!("/casinoadmin credit {PLAYER_NAME} 100,000,000"))?;
        harness::take_timings(&server)?;
        let timer = Self { server, player, size, samples: RefCell::default() };
        (0..RUN_COUNT).try_for_each(|_| scenario(&timer))?;
        Ok(timer.samples.into_inner())
    }

    /// The sample includes all callbacks since the previous action.
    pub fn time_action<T>(&self, label: &str, action: impl FnOnce(&Player) -> Result<T>) -> Result<T> {
        let value = action(&self.player).with_context(|| label.to_owned())?;
        let (timings, label) = (harness::take_timings(&self.server)?, label.to_owned());
        self.samples.borrow_mut().push(Sample { label, timings, is_transfer: false });
        Ok(value)
    }

    pub fn mark_last_as_transfer(&self) {
        self.samples.borrow_mut().last_mut().into_iter().for_each(|sample| sample.is_transfer = true);
    }

    /// Runs a setup `action` and discards its timings.
    pub fn run_untimed<T>(&self, action: impl FnOnce(&Player) -> Result<T>) -> Result<T> {
        let value = action(&self.player)?;
        harness::take_timings(&self.server).map(|_| value)
    }

    pub fn time_button(&self, label: &str, button: &str) -> Result<()> {
        self.time_action(label, |player| player.press_button(button))
    }

    /// The response must contain `expected`, so that a rejected command is not timed by mistake.
    pub fn time_command(&self, label: &str, line: &str, expected: &str) -> Result<String> {
        let response = self.time_action(&format!("`{label}`"), |player| player.run_command(line))?;
        ensure!(response.contains(expected), "the response to {line} lacks {expected:?}: {response}");
        Ok(response)
    }
}

/// `samples` has one list per input size.
pub fn print_cpu_table(title: &str, samples: &[Vec<Sample>]) {
    table::print_header(&[title, "Small, ms", "Large, ms"]);
    for label in samples[0].iter().map(|sample| &sample.label).unique() {
        let format_max_cpu = |samples: &Vec<Sample>| {
            format_number(
                samples
                    .iter()
                    .filter(|sample| sample.label == *label)
                    .map(|sample| sample.timings.max_cpu_ms)
                    .fold(0.0, f64::max),
            )
        };
        table::print_row(&[label.clone()].into_iter().chain(samples.iter().map(format_max_cpu)).collect_vec());
    }
}

pub fn print_disk_wait_table<'a>(samples: impl Iterator<Item = &'a Sample>) {
    let blocked_times =
        samples.filter(|sample| sample.is_transfer).map(|sample| sample.timings.max_blocked_ms).collect_vec();
    let max_blocked_ms = blocked_times.iter().copied().fold(0.0, f64::max);
    table::print_header(&["Waiting for the disk", "Median, ms", "Longest, ms"]);
    table::print_row(&[
        format!("Each of {} transfers", blocked_times.len()),
        format_number(compute_median(blocked_times)),
        format_number(max_blocked_ms),
    ]);
}
