//! Players play every game while the server is killed at random times, including during startup and recovery.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use minislots::common::Money;
use minislots::ledger::{Account, House};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use testbed::{Player, Server, Slot};

use crate::support::*;

const PLAYER_NAMES: [&str; 5] = ["alice", "bob", "carol", "dave", "erin"];
/// The last one is owned by a player.
const MACHINES: [&str; 5] = ["golden7s", "golden7s_deluxe", "crazy_monkey", "deep_mine", "golden7s"];
/// At x = 5 and 6, after the machines.
const CARD_GAMES: [&str; 2] = ["blackjack", "jacks_or_better"];
/// Each player's initial notes, in Mg.
const INITIAL_FUNDS: u64 = 50_000;
const HOUSE_FUNDS: u64 = 1_000_000;
/// The text that precedes the amount in each chat message about a win.
const WIN_MESSAGE_PREFIXES: [&str; 9] = [
    "Your last hand paid ",
    "Your last spin won ",
    "Cashed out for ",
    "It pays ",
    "you win ",
    "pays back ",
    "on red wins ",
    "on black wins ",
    "on green wins ",
];

/// A scripted player that persists across server restarts.
struct ScriptedPlayer {
    name: &'static str,
    rng: StdRng,
    player: Option<Player>,
    /// The wins that they have been shown since the last check.
    shown_wins: Vec<Money>,
}

impl ScriptedPlayer {
    fn disconnect(&mut self) {
        self.record_chat();
        self.player = None;
    }

    fn record_chat(&mut self) {
        let Some(player) = &self.player else { return };
        for line in player.get_chat_history() {
            let suffixes = WIN_MESSAGE_PREFIXES.iter().flat_map(|prefix| line.split(prefix).skip(1));
            self.shown_wins.extend(suffixes.filter_map(|suffix| suffix.split_once(" Mg")?.0.parse::<Money>().ok()));
        }
        player.clear_history();
    }

    fn perform_random_action(&mut self, server: &Server) -> Result<()> {
        let Some(player) = &self.player else {
            self.player = Some(server.join(self.name)?);
            return Ok(());
        };
        let rng = &mut self.rng;
        let click_buttons = |buttons: &[&str]| {
            buttons.iter().try_for_each(|button| player.submit_fields_to("minislots", &[(button, "")]))
        };
        let open_cabinet = |rng: &mut StdRng| {
            player.move_to([0.0, 0.5, 0.0])?;
            player.select_hotbar_slot(rng.random_range(0..8))?;
            player.right_click([rng.random_range(0..5), 1, 2])
        };
        match rng.random_range(0..24) {
            0..=4 => {
                player.send_chat("/casino deposit 60")?;
                open_cabinet(rng)?;
                click_buttons(&["spin"])?;
                let is_spinning = || player.get_open_form().is_some_and(|form| form.has_field("skip"));
                if is_spinning() && rng.random_ratio(4, 5) {
                    while is_spinning() {
                        click_buttons(&["skip"])?;
                    }
                    self.shown_wins.extend(read_display(&get_open_form(player)?, "win"));
                }
            }
            5 => open_cabinet(rng).and_then(|()| click_buttons(&["cout", "notes"]))?,
            6 => {
                open_cabinet(rng).and_then(|()| click_buttons(&["cslot"]))?;
                player.move_items(
                    Slot::from_main_list(rng.random_range(0..3)),
                    Slot::new("current_player", "minislots_cash", 0),
                    1,
                )?;
            }
            7..=11 => {
                let arguments =
                    ["deposit", "deposit 123", "cashout", "cashout", "cashout notes", "cashout notes 37.40"];
                player.send_chat(&format!("/casino {}", arguments.choose(rng).context("a command")?))?;
            }
            12 | 13 => {
                player.move_to([12.0, 0.5, 0.0])?;
                player.send_chat("/minegame 2 25.50")?;
                player.punch([12, rng.random_range(2..7), 4])?;
                if rng.random_ratio(2, 3) {
                    player.send_chat("/minegame cashout")?;
                }
            }
            14 | 15 => {
                player.move_to([0.0, 0.5, -12.0])?;
                player.send_chat(
                    ["/roulette red 11.11", "/roulette black 20", "/roulette green 2"][rng.random_range(0..3)],
                )?;
            }
            16 | 17 => player.move_to([-12.0, 0.5, 0.0]).and_then(|()| player.punch([-10, 3, 2]))?,
            18..=21 => {
                player.send_chat("/casino deposit 60")?;
                player.move_to([4.0, 0.5, 0.0])?;
                player.right_click([rng.random_range(5..7), 1, 2])?;
                let buttons =
                    ["deal", "draw", "hold_2", "hint", "hit", "stand", "double", "split", "surrender", "insure"];
                for _ in 0..rng.random_range(5..40) {
                    let form = player.get_open_form();
                    let offered =
                        buttons.into_iter().filter(|button| form.as_ref().is_some_and(|form| form.has_field(button)));
                    click_buttons(offered.choose(rng).as_slice())?;
                    player.sync()?;
                    sleep(Duration::from_millis(100));
                }
            }
            _ => self.disconnect(),
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
struct SoakStatistics {
    kill_count: u32,
    startup_kill_count: u32,
    recovery_kill_count: u32,
    recovered_inventory_count: usize,
    shown_win_count: usize,
    /// The card game rounds that were in progress at a kill.
    interrupted_hand_count: usize,
    last_round_id: i64,
    rounds_by_game: BTreeMap<String, u32>,
}

fn create_casino() -> Result<Server> {
    let server = crate::stations::configure_fast_stations().start()?;
    for (x, machine) in (0..4).zip(MACHINES).chain((5..).zip(CARD_GAMES)) {
        place_cabinet(&server, machine, [x, 1, 2])?;
    }
    server.run_lua(
        "for game, pos in pairs({mines = {12, 0, 0}, roulette = {0, 0, -12}, slots = {-12, 0, 0}}) do
             assert(minislots.build_station(game, vector.new(unpack(pos)), 'north'))
         end",
    )?;
    let owner = server.join("owner")?;
    server.give_items("owner", &format!("minislots:{}", MACHINES[4]))?;
    owner.place([4, 1, 2])?;
    server.grant_privileges("owner", "server")?;
    owner.run_command(&format!("/casinoadmin credit owner {HOUSE_FUNDS}"))?;
    owner.right_click([4, 1, 2])?;
    owner.press_button("admin")?;
    owner.submit_fields(&[("fund", ""), ("amount", "all")])?;
    ensure!(open_ledger(&server)?.get_balance(Account::House(&House::Player("owner".into())))? == from_mg(HOUSE_FUNDS));
    for name in PLAYER_NAMES {
        let _player = server.join(name)?;
        server.give_items(name, &format!("currency:minegeld_50 {}", INITIAL_FUNDS / 50))?;
    }
    server.stop()?;
    Ok(server)
}

/// Runs random actions for all `players` until `wait_for_kill_time` returns, and then kills the server.
fn kill_during_play(server: &Server, players: &mut [ScriptedPlayer], wait_for_kill_time: impl FnOnce()) -> Result<()> {
    let is_killed = &AtomicBool::new(false);
    scope(|scope| {
        let threads = players.iter_mut().map(|scripted| {
            scope.spawn(move || {
                let error = std::iter::repeat_with(|| scripted.perform_random_action(server)).find_map(Result::err);
                let is_unexpected = !is_killed.load(SeqCst);
                scripted.disconnect();
                error.filter(|_| is_unexpected).map_or(Ok(()), Err)
            })
        });
        let threads: Vec<_> = threads.collect();
        wait_for_kill_time();
        is_killed.store(true, SeqCst);
        server.kill();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a player does not panic"))
    })
}

/// Reconnects all `players`. Each must hold the initial funds plus the net win, and every shown win must be paid.
fn assert_conserved(server: &Server, players: &mut [ScriptedPlayer], statistics: &mut SoakStatistics) -> Result<()> {
    let connections: Vec<_> = scope(|scope| {
        PLAYER_NAMES
            .map(|name| scope.spawn(move || server.join(name)))
            .map(|thread| thread.join().expect("no panic"))
            .into_iter()
            .collect::<Result<_>>()
    })?;
    assert_consistent(server)?;
    let ledger = open_ledger(server)?;
    let (rounds, mut notes) = (ledger.list_rounds_after(statistics.last_round_id, u32::MAX)?, Money::ZERO);
    for (scripted, player) in players.iter_mut().zip(connections) {
        let (name, totals) = (scripted.name, ledger.get_totals(Account::Wallet(scripted.name))?);
        let (cash, open_vouchers) = (count_carried_money(&player), ledger.list_open_vouchers(name, 99)?);
        let mut carried_serials: Vec<_> =
            player.get_inventory().iter_items().filter_map(|item| item.meta.get("serial").cloned()).collect();
        let mut serials: Vec<_> = open_vouchers.iter().map(|voucher| voucher.serial.to_string()).collect();
        [&mut carried_serials, &mut serials].into_iter().for_each(|list| list.sort());
        ensure!(carried_serials == serials, "{name} carries the vouchers {carried_serials:?}, expected {serials:?}");
        let holdings = cash + totals.balance + open_vouchers.iter().map(|voucher| voucher.amount).sum();
        ensure!(
            holdings == from_mg(INITIAL_FUNDS) - totals.wagered + totals.paid && totals.balance >= Money::ZERO,
            "{name} has {holdings}: {totals:?}"
        );
        notes += cash;

        // Includes the notices that were queued while the player was offline.
        player.sync()?;
        let mut paid_wins: Vec<_> = rounds.iter().filter(|round| round.player == name).map(|round| round.win).collect();
        statistics.recovered_inventory_count +=
            player.get_chat_history().iter().filter(|line| line.contains("were made again")).count();
        scripted.player = Some(player);
        scripted.record_chat();
        for win in std::mem::take(&mut scripted.shown_wins) {
            let round = paid_wins.iter().position(|paid| *paid == win);
            paid_wins.swap_remove(round.with_context(|| format!("{name} was shown a win of {win} that was not paid"))?);
            statistics.shown_win_count += 1;
        }
    }
    statistics.last_round_id = rounds.last().map_or(statistics.last_round_id, |round| round.id);
    let card_rounds = rounds.iter().filter(|round| CARD_GAMES.contains(&round.game.as_str()));
    statistics.interrupted_hand_count += card_rounds.filter(|round| round.detail.contains("interrupted")).count();
    rounds.into_iter().for_each(|round| *statistics.rounds_by_game.entry(round.game).or_default() += 1);
    let total = notes + ledger.run_audit()?.inflow;
    ensure!(total == from_mg(INITIAL_FUNDS * PLAYER_NAMES.len() as u64 + HOUSE_FUNDS), "notes and ledger hold {total}");
    Ok(())
}

fn run_kill_test(kill_count: u32) -> Result<SoakStatistics> {
    let (mut server, mut rng, mut statistics) = (create_casino()?, StdRng::seed_from_u64(1), SoakStatistics::default());
    let mut players = PLAYER_NAMES.map(|name| ScriptedPlayer {
        name,
        rng: StdRng::from_rng(&mut rng),
        player: None,
        shown_wins: Vec::new(),
    });
    let start_time = Instant::now();
    server.restart()?;
    let startup_duration = start_time.elapsed();
    assert_conserved(&server, &mut players, &mut statistics)?;
    for run_index in 0.. {
        let play_duration = Duration::from_secs_f64(rng.random_range(0.5..3.5));
        kill_during_play(&server, &mut players, || sleep(play_duration))?;
        statistics.kill_count += 1;
        // A short interval lets saves and confirmations occur within one run; the default leaves most of a run unsaved.
        server.set_setting("server_map_save_interval", if run_index % 3 == 0 { 5.3 } else { 0.6 });
        if run_index % 6 == 1 {
            server.start_and_kill(startup_duration.mul_f64(rng.random_range(0.3..1.0)))?;
            (statistics.kill_count, statistics.startup_kill_count) =
                (statistics.kill_count + 1, statistics.startup_kill_count + 1);
        }
        server.restart()?;
        if run_index % 3 == 0 {
            let delay = Duration::from_millis(rng.random_range(0..60));
            let has_player_joined = || Ok(server.read_log().contains("joins game").then_some(()));
            kill_during_play(&server, &mut players, || {
                testbed::poll_until("a player", has_player_joined).map_or((), |()| sleep(delay))
            })?;
            (statistics.kill_count, statistics.recovery_kill_count) =
                (statistics.kill_count + 1, statistics.recovery_kill_count + 1);
            server.restart()?;
        }
        assert_conserved(&server, &mut players, &mut statistics).with_context(|| format!("after {statistics:?}"))?;
        if statistics.kill_count >= kill_count {
            break;
        }
    }
    Ok(statistics)
}

#[test]
fn random_kills_conserve_money_and_shown_wins() -> Result<()> {
    let statistics = run_kill_test(6)?;
    assert!(statistics.startup_kill_count > 0 && statistics.recovery_kill_count > 0, "{statistics:?}");
    Ok(())
}

#[test]
#[ignore = "cargo xtask soak"]
fn kills_in_a_long_run_conserve_money_and_shown_wins() -> Result<()> {
    let statistics = run_kill_test(200)?;
    println!("{statistics:#?}");
    assert!(
        statistics.recovered_inventory_count > 0
            && statistics.shown_win_count > 0
            && statistics.rounds_by_game.len() == 9
            && statistics.interrupted_hand_count > 0
    );
    Ok(())
}
