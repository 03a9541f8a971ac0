//! Retention and file size at high round counts.

use std::fs;
use std::path::Path;
use std::time::Instant;

use minislots::common::Money;
use minislots::common::time::{SECONDS_PER_DAY, Timestamp};
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::session::SpinDetail;
use minislots::ledger::*;
use minislots::store::{Durability, FILE_NAME};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::ledger::{create_ledger, create_settlement, credit_wallet, issue_voucher};
use crate::simulation::mg;

const ROUNDS_PER_DAY: u32 = 10_000;

/// A hundred players at a thousand cabinets of Golden 7's.
struct Workload {
    game: SlotMachine,
    rng: StdRng,
    rounds: u32,
    paid: Money,
}

impl Workload {
    fn new(ledger: &Ledger) -> Self {
        (0..100).for_each(|player| credit_wallet(ledger, &format!("player{player}"), mg(100_000_000)).unwrap());
        for cabinet in 0..1000 {
            ledger.add_cabinet(&CabinetRecord { id: format!("{cabinet:016}"), ..Default::default() }).unwrap();
        }
        let game = SlotMachine::from_toml(include_str!("../../machines/golden7s.toml")).unwrap();
        Self { game, rng: StdRng::seed_from_u64(1), rounds: 0, paid: Money::ZERO }
    }

    fn spin(&mut self, ledger: &Ledger) -> Result<()> {
        let (player, id) =
            (format!("player{}", self.rng.random_range(0..100)), format!("{:016}", self.rng.random_range(0..1000)));
        let wager = self.game.create_wager(None, None).unwrap();
        let drawn = self.game.draw_round(&mut self.rng, wager);
        let settlement = Settlement {
            time: Timestamp::from(self.rounds / ROUNDS_PER_DAY) * SECONDS_PER_DAY,
            player: &player,
            game: "golden7s",
            detail: &serde_json::to_string(&SpinDetail::new(wager, &drawn.stops)).unwrap(),
            cabinet: Some(CabinetRound {
                id: &id,
                has_scatter_win: drawn.score.scatter_win > 0,
                has_bonus: drawn.bonus.is_some(),
            }),
            ..create_settlement(
                wager.get_total_bet(),
                drawn.score.get_total_win() + drawn.bonus.as_ref().map_or(0, |bonus| bonus.get_win()),
            )
        };
        (self.rounds, self.paid) = (self.rounds + 1, self.paid + settlement.win);
        ledger.settle_round(&settlement).map(drop)
    }

    /// Plays until the total is `rounds`, in batched transactions, and returns the size of the closed file.
    fn play_to(&mut self, rounds: u32, directory: &Path, retention_count: u32) -> u64 {
        let ledger = Ledger::open(directory, retention_count.into()).unwrap();
        while self.rounds < rounds {
            ledger
                .run_transaction(Durability::Buffered, || {
                    (0..ROUNDS_PER_DAY.min(rounds - self.rounds)).try_for_each(|_| self.spin(&ledger))
                })
                .unwrap();
        }
        let days = ledger.list_daily_totals(u32::MAX).unwrap();
        assert_eq!(days.iter().map(|day| day.rounds).sum::<i64>(), i64::from(rounds));
        assert_eq!(days.iter().map(|day| day.paid).sum::<Money>(), self.paid);
        assert_eq!(days[0].day, Timestamp::from((rounds - 1) / ROUNDS_PER_DAY) * SECONDS_PER_DAY);
        assert_eq!(
            ledger.list_rounds_after(0, 1).unwrap()[0].id,
            i64::from(rounds.saturating_sub(retention_count)) + 1
        );
        assert_eq!(ledger.run_audit().unwrap().problems, []);
        drop(ledger);
        fs::metadata(directory.join(FILE_NAME)).unwrap().len()
    }

    fn print_times(&mut self, directory: &Path, retention_count: u32) {
        let mut opened = Vec::new();
        let start = compute_median(21, || {
            opened.clear();
            measure_microseconds(|| opened.push(Ledger::open(directory, retention_count.into()).unwrap()))
        });
        let (ledger, rounds) = (&opened[0], self.rounds);
        let spin = compute_median(1000, || measure_microseconds(|| self.spin(ledger).unwrap()));
        let history = compute_median(1000, || {
            measure_microseconds(|| {
                ledger.list_history(&format!("player{}", self.rng.random_range(0..100)), 10).unwrap()
            })
        });
        let top = compute_median(1000, || measure_microseconds(|| ledger.list_top_wins().unwrap()));
        println!(
            "After {rounds} rounds, median µs: opening {start}, a spin {spin}, history {history}, the top list {top}"
        );
    }
}

fn measure_microseconds<T>(work: impl FnOnce() -> T) -> u128 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_micros()
}

fn compute_median(runs: usize, run: impl FnMut() -> u128) -> u128 {
    *std::iter::repeat_with(run).take(runs).collect::<Vec<_>>().select_nth_unstable(runs / 2).1
}

#[test]
fn the_file_stops_growing_at_the_retention_and_keeps_every_total() {
    let (directory, ledger) = create_ledger(1000);
    let mut workload = Workload::new(&ledger);
    drop(ledger);
    let [full, later] = [3000, 12_000].map(|rounds| workload.play_to(rounds, directory.path(), 1000));
    assert!(later < full + full / 10, "it grew from {full} to {later} bytes");
}

#[test]
fn retention_prunes_closed_vouchers_and_the_journal_but_no_open_voucher() {
    let (directory, ledger) = create_ledger(5);
    let serials: Vec<_> = (0..20)
        .map(|seed| {
            let serial = issue_voucher(&ledger, seed, 1);
            assert!(seed == 0 || ledger.cancel_voucher(0, serial, "admin").is_ok());
            serial
        })
        .collect();
    let kept: Vec<_> = (0..20).filter(|index| ledger.get_voucher(serials[*index]).unwrap().is_some()).collect();
    assert_eq!(kept, [0, 15, 16, 17, 18, 19]);
    let file = rusqlite::Connection::open(directory.path().join(FILE_NAME)).unwrap();
    assert_eq!(file.query_row("SELECT count(*) FROM journal", [], |row| row.get(0)), Ok(5));
    assert_eq!(ledger.run_audit().unwrap().problems, []);
}

#[test]
#[ignore = "cargo xtask soak"]
fn ledger_of_ten_million_rounds() {
    let ((directory, ledger), retention_count) = (create_ledger(1000), 1_000_000);
    let mut workload = Workload::new(&ledger);
    drop(ledger);
    workload.print_times(directory.path(), retention_count);
    let sizes =
        [1_000_000, 2_000_000, 10_000_000].map(|rounds| workload.play_to(rounds, directory.path(), retention_count));
    workload.print_times(directory.path(), retention_count);
    println!("The file after 1, 2 and 10 million rounds: {:.1?} MB", sizes.map(|size| size as f64 / 1e6));
    assert!(sizes[2] < sizes[1] + sizes[1] / 10);
}
