//! The ledger file: migration, backups, corruption and I/O errors.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, thread};

use minislots::common::Money;
use minislots::ledger::*;
use minislots::store::{Durability, FILE_NAME, StoreError};
use tempfile::TempDir;
use testbed::poll_until;

use crate::ledger::{ALICE, MINES_HOUSE, create_ledger, create_settlement, credit_wallet, execute_sql, issue_voucher};
use crate::simulation::{Simulation, mg};

fn get_ledger_path(directory: &TempDir) -> PathBuf {
    directory.path().join(FILE_NAME)
}

/// A forked child shares the parent's file locks until it calls `exec`.
#[test]
fn closing_checkpoints_the_wal_while_another_thread_spawns_processes() {
    let is_finished = AtomicBool::new(false);
    let leftover_count = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_finished.load(Ordering::Relaxed) {
                // Setting PATH makes the standard library use `fork` instead of `posix_spawn`.
                Command::new("true").env("PATH", "/bin:/usr/bin").status().unwrap();
            }
        });
        let directory = TempDir::new().unwrap();
        let has_leftover_wal = |_: &u32| {
            drop(Ledger::open(directory.path(), 1000));
            fs::read_dir(&directory).unwrap().count() != 1
        };
        let leftover_count = (0..100).filter(has_leftover_wal).count();
        is_finished.store(true, Ordering::Relaxed);
        leftover_count
    });
    assert_eq!(leftover_count, 0);
}

/// Do not regenerate `format-1.sqlite`: every later version must open this exact file.
#[test]
fn a_format_1_ledger_migrates_without_data_loss() {
    let mut simulation = Simulation::new(1);
    simulation.kill();
    fs::write(get_ledger_path(&simulation.directory), include_bytes!("format-1.sqlite")).unwrap();
    let ledger = Ledger::open(simulation.directory.path(), 1000).unwrap();
    let report: Vec<_> = ledger.run_audit().unwrap().format_report().iter().map(ToString::to_string).collect();
    assert_eq!(
        report,
        [
            "Wallets: 1,397 Mg",
            "The server's houses: -15.10 Mg",
            "Players' houses: 0 Mg (owing 17 Mg)",
            "Pools: 0.10 Mg",
            "Open vouchers: 100 Mg",
            "Open stakes: 20 Mg",
            "All deposits and credits, minus all withdrawals: 1,502 Mg",
            "The books balance."
        ]
    );
    assert_eq!(
        ledger.list_history("alice", 9).unwrap().iter().map(|round| round.win).collect::<Vec<_>>(),
        [mg(31), mg(25)]
    );
    assert_eq!(ledger.list_top_wins().unwrap().len(), 2);
    assert_eq!(ledger.get_loss_limit(0, "alice").unwrap().limit, Some(mg(200)));
    assert_eq!(ledger.get_cabinet("c0ffee").unwrap().unwrap().statistics.spins, 1);
    assert_eq!(ledger.find_imported_cabinet("(1,2,3)").unwrap().as_deref(), Some("c0ffee"));
    assert_eq!(ledger.store.get_record("wagers", "alice golden7s").unwrap(), Some((5, 2)));
    drop(ledger);

    // Its open stake is paid, and its unconfirmed voucher and notes are given again.
    simulation.start();
    simulation.join("alice");
    assert_eq!(simulation.get_carried_value("alice"), mg(30));
    assert!(simulation.run_command("alice", "/casino deposit").contains("Your voucher was worth 100 Mg."));
    assert_eq!(simulation.get_wallet_balance("alice"), Money::from_cents(101_300));
    simulation.assert_consistent();
}

#[test]
fn a_rejected_file_is_not_modified() {
    type Corruption = fn(&TempDir);
    let cases: [(Corruption, &str); 6] = [
        (|directory| execute_sql(directory, "PRAGMA user_version = 99"), "has format 99"),
        (|directory| execute_sql(directory, "UPDATE accounts SET balance = 0 WHERE name = 'outside'"), "not to zero"),
        (|directory| fs::write(get_ledger_path(directory), "").unwrap(), "it is empty"),
        (
            |directory| {
                fs::write(get_ledger_path(directory), "not a database, but long enough for one".repeat(99)).unwrap()
            },
            "damaged",
        ),
        (
            |directory| {
                fs::File::options().write(true).open(get_ledger_path(directory)).unwrap().set_len(9000).unwrap()
            },
            "damaged",
        ),
        (corrupt_last_page, "damaged"),
    ];
    for (corrupt, cause) in cases {
        let (directory, ledger) = create_ledger(1000);
        drop(ledger);
        corrupt(&directory);
        let before = fs::read(get_ledger_path(&directory)).unwrap();
        let error = Ledger::open(directory.path(), 1000).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
        assert!(fs::read(get_ledger_path(&directory)).unwrap() == before, "{cause}: the file was changed");
    }
}

fn corrupt_last_page(directory: &TempDir) {
    let mut bytes = fs::read(get_ledger_path(directory)).unwrap();
    let last = bytes.len() - 1024;
    bytes[last..].fill(0xff);
    fs::write(get_ledger_path(directory), bytes).unwrap();
}

#[test]
fn the_background_integrity_check_detects_corruption_and_blocks_writes() {
    let (directory, ledger) = create_ledger(1000);
    (0..300).for_each(|key| ledger.store.put_record("padding", &key.to_string(), &"x".repeat(10_000)).unwrap());
    drop(ledger);
    corrupt_last_page(&directory);
    let before = fs::read(get_ledger_path(&directory)).unwrap();
    let ledger = Ledger::open(directory.path(), 1000).unwrap();
    let error = poll_until("the check", || Ok(ledger.settle_round(&create_settlement(1, 1)).err())).unwrap();
    assert!(matches!(error, LedgerError::Store(StoreError::Damaged(_))), "{error}");
    drop(ledger);
    assert!(fs::read(get_ledger_path(&directory)).unwrap() == before, "the file was changed");
    assert!(Ledger::open_read_only(directory.path()).unwrap().store.check_integrity().is_err());
}

#[test]
fn corruption_found_by_a_transaction_blocks_writes() {
    let (directory, ledger) = create_ledger(1000);
    let stake = ledger.open_stake(0, "alice", "mines", &MINES_HOUSE, mg(5)).unwrap();
    execute_sql(&directory, "UPDATE stakes SET house = 'nobody'");
    assert!(matches!(ledger.refund_stake(stake), Err(LedgerError::Store(StoreError::Damaged(_)))));
    assert!(matches!(credit_wallet(&ledger, "alice", mg(1)), Err(LedgerError::Store(StoreError::Damaged(_)))));
}

#[test]
fn closing_a_ledger_joins_its_worker_thread() {
    let ((directory, ledger), backups) = (create_ledger(1000), TempDir::new().unwrap());
    (0..50).for_each(|number| ledger.store.start_backup(backups.path().join(number.to_string())));
    poll_until("the first backup", || Ok(ledger.store.poll_backup().transpose()?)).unwrap();
    drop(ledger);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[test]
fn deposits_are_rejected_after_the_ledger_file_is_deleted() {
    let mut simulation = Simulation::new(1);
    simulation.join_with_notes("alice", 5);
    fs::remove_file(get_ledger_path(&simulation.directory)).unwrap();
    assert!(simulation.run_command("alice", "/casino deposit").contains("was moved, deleted or replaced"));
    assert_eq!(simulation.get_carried_value("alice"), mg(50));
}

#[test]
fn a_dangling_symlink_is_not_replaced_by_an_empty_ledger() {
    let directory = TempDir::new().unwrap();
    std::os::unix::fs::symlink("unmounted/ledger", get_ledger_path(&directory)).unwrap();
    assert!(Ledger::open(directory.path(), 1000).is_err() && get_ledger_path(&directory).is_symlink());
}

#[test]
fn a_restored_backup_ignores_a_stale_wal_file() {
    let ((directory, ledger), crashed) = (create_ledger(1000), TempDir::new().unwrap());
    ledger.store.start_backup(get_ledger_path(&crashed));
    poll_until("the backup", || Ok(ledger.store.poll_backup().transpose()?)).unwrap();
    credit_wallet(&ledger, "alice", mg(1)).unwrap();
    fs::copy(
        get_ledger_path(&directory).with_extension("sqlite-wal"),
        get_ledger_path(&crashed).with_extension("sqlite-wal"),
    )
    .unwrap();
    assert_eq!(Ledger::open(crashed.path(), 1000).unwrap().get_balance(ALICE).unwrap(), mg(1000));
}

#[test]
fn a_closed_ledger_is_one_file_and_read_only_access_creates_no_other() {
    let (directory, ledger) = create_ledger(1000);
    drop(ledger);
    let ledger = Ledger::open_read_only(directory.path()).unwrap();
    assert!(matches!(credit_wallet(&ledger, "alice", mg(1)), Err(LedgerError::Store(StoreError::ReadOnly))));
    assert_eq!((ledger.get_balance(ALICE).unwrap(), fs::read_dir(directory.path()).unwrap().count()), (mg(1000), 1));
}

#[test]
fn vouchers_redeemed_after_a_backup_stay_redeemed_after_restore() {
    let (directory, ledger) = create_ledger(1000);
    let serials = [1, 2, 3].map(|seed| issue_voucher(&ledger, seed, 100));
    drop(ledger);
    let (backup, ledger) =
        (fs::read(get_ledger_path(&directory)).unwrap(), Ledger::open(directory.path(), 1000).unwrap());
    assert!(
        serials.iter().all(|serial| ledger.deposit_items(0, "bob", &TransferItems::Voucher(*serial), None).is_ok())
    );
    drop(ledger);
    fs::write(get_ledger_path(&directory), backup).unwrap();
    assert_eq!(Ledger::open(directory.path(), 1000).unwrap().catch_up_on_vouchers(0).unwrap(), 3);
}

#[test]
fn the_spent_voucher_list_is_still_applied_after_rotation() {
    let (directory, ledger) = create_ledger(1000);
    let serial = issue_voucher(&ledger, 1, 100);
    drop(ledger);
    let (backup, list) = (fs::read(get_ledger_path(&directory)).unwrap(), directory.path().join("minislots-spent.txt"));
    let ledger = Ledger::open(directory.path(), 1000).unwrap();
    let refused = ledger.run_transaction(Durability::Buffered, || {
        ledger.cancel_voucher(0, serial, "").and_then(|_| ledger.settle_round(&create_settlement(5000, 0)))
    });
    assert!(refused.is_err() && ledger.settle_round(&create_settlement(1, 1)).is_ok() && !list.exists());
    fs::write(&list, "\n".repeat(1 << 20)).unwrap();
    ledger.deposit_items(0, "bob", &TransferItems::Voucher(serial), None).unwrap();
    drop(ledger);
    fs::write(get_ledger_path(&directory), backup).unwrap();
    let ledger = Ledger::open(directory.path(), 1000).unwrap();
    assert_eq!([(); 2].map(|()| ledger.catch_up_on_vouchers(0).unwrap()), [1, 0]);
    assert_eq!((ledger.get_balance(Account::Wallet("bob")).unwrap(), list.exists()), (mg(100), false));
}

#[test]
fn the_wal_is_checkpointed_while_the_server_runs() {
    let (directory, ledger) = create_ledger(1000);
    let before = fs::read(get_ledger_path(&directory)).unwrap();
    let has_changed = || fs::read(get_ledger_path(&directory)).unwrap() != before;
    let play = |rounds| (0..rounds).for_each(|_| assert!(ledger.settle_round(&create_settlement(1, 1)).is_ok()));
    play(20);
    // The worker runs jobs in order, so a finished backup implies that no checkpoint is pending.
    ledger.store.start_backup(directory.path().join("backup"));
    poll_until("the backup", || Ok(ledger.store.poll_backup().transpose()?)).unwrap();
    assert!(!has_changed(), "20 rounds must not trigger a checkpoint");
    play(380);
    poll_until("a checkpoint", || Ok(has_changed().then_some(()))).unwrap();
}

#[test]
fn locked_disk_full_and_read_only_errors_map_to_their_variants() {
    let (directory, ledger) = create_ledger(1000);
    let other = rusqlite::Connection::open(get_ledger_path(&directory)).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(matches!(ledger.settle_round(&create_settlement(1, 1)), Err(LedgerError::Store(StoreError::Locked))));
    assert!(matches!(io::Error::from(io::ErrorKind::StorageFull).into(), LedgerError::Store(StoreError::DiskFull)));
    assert!(matches!(
        io::Error::from(io::ErrorKind::PermissionDenied).into(),
        LedgerError::Store(StoreError::ReadOnly)
    ));
    let overfilled = other.execute_batch("PRAGMA max_page_count = 1; INSERT INTO ledger VALUES (hex(zeroblob(9999)))");
    assert!(matches!(overfilled.unwrap_err().into(), StoreError::DiskFull));
}
