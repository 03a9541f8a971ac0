//! A burst of spins by many players who skip playback: measures a spin's cost with warm caches, and the number of
//! distinct textures.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use testbed::{Form, Player, Server};

use super::harness::{self, Harness, MACHINE_POS, join_at_machine, map_concurrently};

/// Enough for a burst to span several ledger checkpoints, which a minute of normal play does not.
const PLAYER_COUNT: usize = 24;
const SPINS_PER_PLAYER: usize = 50;
pub const TOTAL_SPINS: usize = PLAYER_COUNT * SPINS_PER_PLAYER;

pub struct BurstResult {
    /// CPU time per paid spin, on the server thread and on the ledger's maintenance thread.
    pub server_cpu_ms: f64,
    pub maintenance_cpu_ms: f64,
    /// The cumulative number of distinct texture names after each spin.
    pub texture_counts: Vec<usize>,
    pub forms: Vec<Form>,
}

/// Skips the playback of every spin, and of bonus rounds unless `watch_bonus` is set.
pub fn measure_burst(harness: &Harness, machine: &str, watch_bonus: bool) -> Result<BurstResult> {
    let server = harness.configure_server().start()?;
    let players =
        map_concurrently(0..PLAYER_COUNT, |index| join_at_machine(&server, machine, &format!("player{index}")))?;
    harness::take_timings(&server)?;
    let baseline_ms = read_maintenance_cpu_ms(&server)?;
    let rounds = map_concurrently(&players, |player| {
        // Replacing the machine for a later player closed this player's session.
        player.right_click(MACHINE_POS)?;
        player.set_nonblocking(true);
        (0..SPINS_PER_PLAYER).map(|_| spin_and_skip_playback(player, watch_bonus)).collect::<Result<Vec<_>>>()
    })?;
    let (server_cpu_ms, maintenance_cpu_ms) =
        (harness::take_timings(&server)?.total_cpu_ms, read_maintenance_cpu_ms(&server)? - baseline_ms);
    let mut texture_names = HashSet::new();
    let texture_counts = rounds.iter().flatten().map(|forms| {
        texture_names.extend(forms.iter().flat_map(Form::get_textures));
        texture_names.len()
    });
    let (spin_count, texture_counts) = (TOTAL_SPINS as f64, texture_counts.collect());
    Ok(BurstResult {
        server_cpu_ms: server_cpu_ms / spin_count,
        maintenance_cpu_ms: maintenance_cpu_ms / spin_count,
        texture_counts,
        forms: rounds.concat().concat(),
    })
}

fn spin_and_skip_playback(player: &Player, watch_bonus: bool) -> Result<Vec<Form>> {
    player.clear_history();
    player.press_button("spin")?;
    while !player.wait_for_form(|_| true)?.has_field("spin") {
        if !(watch_bonus && player.get_form_history().len() > 1) {
            player.submit_fields(&[("skip", "")])?;
        }
    }
    Ok(player.get_form_history())
}

/// The total CPU time of the ledger's maintenance thread.
fn read_maintenance_cpu_ms(server: &Server) -> Result<f64> {
    let mut threads =
        fs::read_dir(format!("/proc/{}/task", server.get_process_id()))?.flatten().map(|thread| thread.path());
    let is_maintenance_thread =
        |thread: &Path| fs::read_to_string(thread.join("comm")).is_ok_and(|name| name.starts_with("Minislots"));
    let schedstat = fs::read_to_string(
        threads
            .find(|thread| is_maintenance_thread(thread))
            .context("the ledger's maintenance thread was not found")?
            .join("schedstat"),
    )?;
    Ok(schedstat.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
}
