//! `minislots audit`

use std::fs;

use minislots::common::Money;
use minislots::ledger::{Account, House, Ledger, Settlement};
use minislots::store::FILE_NAME;

use crate::harness::TestDirectory;

/// Creates a ledger with one round per player. While the result is alive, it is open as on a running server.
fn create_world(directory: &TestDirectory, world_name: &str, players: &[&str]) -> Ledger {
    fs::create_dir(directory.get_path(world_name)).unwrap();
    let ledger = Ledger::open(&directory.get_path(world_name), 1000).unwrap();
    for player in players {
        let (stake, win, house) = (Money::from_mg(1000), Money::from_cents(50), &House::Server("slots".into()));
        ledger.move_funds(0, Account::Outside, Account::Wallet(player), stake, "credit", "admin").unwrap();
        let (game, detail) = ("=1+1", "stops=1,\"2\"\n");
        ledger
            .settle_round(&Settlement { time: 61, player, game, house, stake, win, detail, pool: None, cabinet: None })
            .unwrap();
    }
    ledger
}

#[test]
fn audit_reads_an_open_ledger_and_escapes_formulas_in_csv() {
    let directory = TestDirectory::new();
    let _open_ledger = create_world(&directory, "world", &["alice", "-A1"]);
    let report = directory.run_ok("audit world --csv rounds.csv");
    for line in ["Wallets: 1 Mg", "The server's houses: 1,999 Mg", "The books balance.", "Wrote 2 rounds"] {
        assert!(report.contains(line), "{report}");
    }
    let expected_csv = "round,time_utc,player,game,house,bet_mg,win_mg,detail\n\
                1,1970-01-01 00:01:01,alice,'=1+1,house:slots,1000,0.50,\"stops=1,\"\"2\"\" \"\n\
                2,1970-01-01 00:01:01,'-A1,'=1+1,house:slots,1000,0.50,\"stops=1,\"\"2\"\" \"\n";
    assert_eq!([directory.read_file("rounds.csv"), directory.run_ok("audit world --csv -")], [expected_csv; 2]);
}

#[test]
fn audit_reads_a_closed_ledger_or_backup_at_any_path_without_creating_files() {
    let directory = TestDirectory::new();
    drop(create_world(&directory, "100%#?é", &["alice"]));
    fs::copy(directory.get_path("100%#?é").join(FILE_NAME), directory.get_path("backup.sqlite")).unwrap();
    assert_eq!(directory.run_ok("audit 100%#?é"), directory.run_ok("audit backup.sqlite"));
    assert_eq!(fs::read_dir(directory.get_path("100%#?é")).unwrap().count(), 1);
}

#[test]
fn audit_reports_an_unbalanced_ledger_and_invalid_paths() {
    let directory = TestDirectory::new();
    drop(create_world(&directory, "world", &["alice"]));
    let file = format!("world/{FILE_NAME}");
    let run_failing = |arguments: &str| {
        let output = directory.run_command(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(run_failing("audit .").contains("minislots.sqlite: No such file"));
    assert!(run_failing("audit golden7s.toml").contains("not a database"));
    assert!(run_failing("audit world --csv golden7s.toml").contains("--force"));
    assert!(run_failing(&format!("audit world --force --csv {file}")).contains("name a .csv file"));

    // Corrupts the account prefix of Alice's wallet, so that no total includes it.
    let mut bytes = fs::read(directory.get_path(&file)).unwrap();
    for offset in 0..bytes.len() {
        if bytes[offset..].starts_with(b"wallet:") {
            bytes[offset] = b'x';
        }
    }
    directory.write_file(&file, bytes);
    assert!(run_failing("audit world").contains("compared with the net deposits: 999.50 Mg is not 1,000 Mg."));
}
