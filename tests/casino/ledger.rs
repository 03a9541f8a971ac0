//! The ledger in isolation: accounts, rounds, stakes, vouchers, houses and the audit.

use std::sync::LazyLock;

use minislots::common::Money;
use minislots::common::time::Timestamp;
use minislots::ledger::*;
use minislots::store::{Durability, FILE_NAME, StoreError};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::TempDir;

use crate::simulation::mg;

pub static MINES_HOUSE: LazyLock<House> = LazyLock::new(|| House::Server("mines".into()));
static SLOTS_HOUSE: LazyLock<House> = LazyLock::new(|| House::Server("slots".into()));
pub const ALICE: Account = Account::Wallet("alice");

/// A new ledger in which Alice has 1,000 Mg.
pub fn create_ledger(retention_count: u64) -> (TempDir, Ledger) {
    let directory = TempDir::new().unwrap();
    let ledger = Ledger::open(directory.path(), retention_count).unwrap();
    credit_wallet(&ledger, "alice", mg(1000)).unwrap();
    (directory, ledger)
}

pub fn credit_wallet(ledger: &Ledger, player: &str, amount: Money) -> Result<()> {
    ledger.move_funds(0, Account::Outside, Account::Wallet(player), amount, "credit", "admin")
}

pub fn create_settlement(stake: u64, win: u64) -> Settlement<'static> {
    let (stake, win, house) = (mg(stake), mg(win), &*SLOTS_HOUSE);
    Settlement { time: 0, player: "alice", game: "test", house, stake, win, detail: "{}", pool: None, cabinet: None }
}

pub fn issue_voucher(ledger: &Ledger, seed: u64, amount: u64) -> Serial {
    let (serial, player, casino) = (Serial::generate(&mut StdRng::seed_from_u64(seed)), "alice".into(), "Test".into());
    let voucher =
        Voucher { serial, amount: mg(amount), player, casino_name: casino, time: 0, state: VoucherState::Open };
    ledger.issue_voucher(&voucher, None).unwrap();
    serial
}

/// Runs `sql` through a separate connection.
pub fn execute_sql(directory: &TempDir, sql: &str) {
    rusqlite::Connection::open(directory.path().join(FILE_NAME)).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_rejected_transaction_is_rolled_back() {
    let (_directory, ledger) = create_ledger(1000);
    let before = ledger.run_audit().unwrap();
    assert!(matches!(ledger.settle_round(&create_settlement(1001, 5000)), Err(LedgerError::InsufficientFunds { .. })));
    assert!(matches!(
        ledger.open_stake(0, "alice", "mines", &MINES_HOUSE, mg(1001)),
        Err(LedgerError::InsufficientFunds { .. })
    ));
    assert!(matches!(ledger.fund_house(0, "alice", mg(1001)), Err(LedgerError::InsufficientFunds { .. })));
    assert!(matches!(credit_wallet(&ledger, "alice", -mg(1)), Err(LedgerError::Store(StoreError::Overflow))));
    assert!(
        ledger
            .run_transaction(Durability::Buffered, || ledger
                .settle_round(&create_settlement(1000, 0))
                .and_then(|_| ledger.settle_round(&create_settlement(1, 0))))
            .is_err()
    );
    assert_eq!((ledger.run_audit().unwrap(), ledger.list_history("alice", 1).unwrap()), (before, vec![]));
}

#[test]
fn balances_exceed_32_bits_and_are_rejected_before_64_bit_overflow() {
    let (_directory, ledger) = create_ledger(1000);
    let accepted = (0..20).take_while(|_| credit_wallet(&ledger, "bob", Money::MAX * 1000).is_ok()).count();
    assert!(matches!(credit_wallet(&ledger, "bob", Money::MAX * 1000), Err(LedgerError::Store(StoreError::Overflow))));
    assert_eq!((accepted, ledger.get_balance(Account::Wallet("bob")).unwrap()), (9, Money::MAX * 9000));
    assert_eq!(ledger.run_audit().unwrap().problems, []);
}

#[test]
fn a_voucher_is_redeemable_once_by_any_player() {
    let (_directory, ledger) = create_ledger(1000);
    let (used, cancelled, kept) =
        (issue_voucher(&ledger, 1, 100), issue_voucher(&ledger, 2, 50), issue_voucher(&ledger, 3, 7));
    assert_eq!(ledger.deposit_items(5, "bob", &TransferItems::Voucher(used), None).unwrap(), mg(100));
    ledger.cancel_voucher(6, cancelled, "admin").unwrap();
    for serial in [used, cancelled] {
        assert!(matches!(
            ledger.deposit_items(7, "bob", &TransferItems::Voucher(serial), None),
            Err(LedgerError::ClosedVoucher)
        ));
        assert!(matches!(ledger.cancel_voucher(7, serial, "admin"), Err(LedgerError::ClosedVoucher)));
    }
    assert_eq!(
        [used, cancelled].map(|serial| ledger.get_voucher(serial).unwrap().unwrap().state),
        [VoucherState::Redeemed { by: "bob".into(), at: 5 }, VoucherState::Cancelled { by: "admin".into(), at: 6 }]
    );
    assert_eq!(ledger.list_open_vouchers("alice", 9).unwrap(), [ledger.get_voucher(kept).unwrap().unwrap()]);
    assert_eq!([ALICE, Account::Vouchers].map(|account| ledger.get_balance(account).unwrap()), [mg(893), mg(7)]);
}

#[test]
fn a_serial_parses_with_or_without_dashes_and_rejects_other_lengths() {
    let serial = Serial::generate(&mut StdRng::seed_from_u64(1));
    assert_eq!([serial.to_string(), serial.to_hex().to_lowercase()].map(|typed| typed.parse().ok()), [Some(serial); 2]);
    for typed in [&serial.to_hex()[1..], &format!("+{}", &serial.to_hex()[1..]), &format!("0{}", serial.to_hex()), ""] {
        assert!(typed.parse::<Serial>().is_err(), "{typed}");
    }
}

#[test]
fn stake_recovery_settles_or_refunds_each_open_stake() {
    let (directory, ledger) = create_ledger(1000);
    let [valued, _undrawn, lost] =
        [10, 20, 40].map(|bet| ledger.open_stake(0, "alice", "mines", &MINES_HOUSE, mg(bet)).unwrap());
    ledger.set_stake_value(valued, mg(13)).unwrap();
    for win in [0, 500] {
        ledger
            .settle_stake(lost, &Settlement { game: "mines", house: &MINES_HOUSE, ..create_settlement(40, win) })
            .unwrap();
    }
    ledger.refund_stake(lost).unwrap();
    assert_eq!(
        (ledger.run_audit().unwrap().stakes, ledger.get_loss_limit(0, "alice").unwrap().lost_today),
        (mg(30), mg(70))
    );
    drop(ledger);
    let ledger = Ledger::open(directory.path(), 1000).unwrap();
    assert_eq!([(); 2].map(|()| ledger.recover_stakes(0).unwrap()), [2, 0]);
    assert_eq!(
        (ledger.get_balance(ALICE).unwrap(), ledger.get_loss_limit(0, "alice").unwrap().lost_today),
        (mg(963), mg(37))
    );
    assert_eq!(
        ledger.get_totals(Account::House(&MINES_HOUSE)).unwrap(),
        AccountTotals { balance: mg(37), wagered: mg(50), paid: mg(13) }
    );
    assert_eq!(ledger.run_audit().unwrap().problems, []);
}

#[test]
fn a_house_pays_its_oldest_debt_first() {
    let ((_directory, ledger), house) = (create_ledger(1000), &House::Player("owner".into()));
    ["bob", "owner"].into_iter().for_each(|player| credit_wallet(&ledger, player, mg(100)).unwrap());
    assert_eq!(ledger.settle_round(&Settlement { house, ..create_settlement(1, 1) }).unwrap().owed, mg(0));
    assert_eq!(ledger.settle_round(&Settlement { house, ..create_settlement(1, 31) }).unwrap().owed, mg(30));
    assert_eq!(
        ledger.settle_round(&Settlement { house, player: "bob", ..create_settlement(1, 21) }).unwrap().owed,
        mg(20)
    );
    assert_eq!(ledger.fund_house(0, "owner", mg(25)).unwrap(), [("alice".into(), mg(25))]);
    assert_eq!((ledger.get_amount_owed_to("alice").unwrap(), ledger.get_house_debt("owner").unwrap()), (mg(5), mg(25)));
    assert_eq!(ledger.fund_house(0, "owner", mg(26)).unwrap(), [("alice".into(), mg(5)), ("bob".into(), mg(20))]);
    assert_eq!((ledger.get_balance(Account::House(house)).unwrap(), ledger.run_audit().unwrap().debts), (mg(1), mg(0)));
    assert_eq!(ledger.run_audit().unwrap().problems, []);
}

#[test]
fn a_jackpot_is_its_part_of_the_pool_rounded_down_and_counts_as_a_win() {
    let (_directory, ledger) = create_ledger(1000);
    let pool = Some(PoolRound {
        name: "gold",
        contribution: mg(1),
        reserve_contribution: Money::ZERO,
        won_fraction: Some((2, 3)),
        scale: 1.0,
    });
    let jackpot = ledger.settle_round(&Settlement { pool, ..create_settlement(10, 2) }).unwrap().jackpot;
    assert_eq!((jackpot.cents(), ledger.run_audit().unwrap().pools.cents()), (66, 34));
    assert_eq!(ledger.list_history("alice", 1).unwrap()[0].win, mg(2) + jackpot);
    assert_eq!(ledger.get_loss_limit(0, "alice").unwrap().lost_today, mg(8) - jackpot);
    assert_eq!(ledger.run_audit().unwrap().problems, []);
}

#[test]
fn the_top_list_holds_the_ten_largest_wins_and_breaks_ties_by_time() {
    let (_directory, ledger) = create_ledger(1000);
    ledger.settle_round(&create_settlement(500, 500)).unwrap();
    (1..=12)
        .chain([3])
        .zip(0..)
        .for_each(|(win, time)| drop(ledger.settle_round(&Settlement { time, ..create_settlement(1, win) })));
    let top: Vec<_> = ledger.list_top_wins().unwrap().iter().map(|top| (top.win, top.time)).collect();
    assert_eq!(top, (3..=12).rev().map(|win| (mg(win), win as Timestamp - 1)).collect::<Vec<_>>());
}

#[test]
fn the_join_gift_is_paid_once_and_a_wallet_is_found_in_any_letter_case() {
    let (_directory, ledger) = create_ledger(1000);
    assert_eq!(
        ["alice", "alice", "Alice"].map(|player| ledger.pay_join_gift(0, player, mg(5)).unwrap()),
        [true, false, true]
    );
    assert_eq!((ledger.get_balance(ALICE).unwrap(), ledger.count_gifted_players().unwrap()), (mg(1005), 2));
    let found = ["alice", "Alice", "bob"].map(|typed| ledger.find_wallet_owner(typed).unwrap());
    assert_eq!(found, [Some("alice".into()), Some("Alice".into()), None]);
}

#[test]
fn the_audit_detects_each_externally_modified_total() {
    let changes = [
        ("UPDATE accounts SET balance = balance + 1 WHERE name = 'wallet:alice'", "all accounts"),
        ("UPDATE flows SET net = net + 1", "recorded transfers"),
        ("UPDATE vouchers SET amount = amount + 1", "unredeemed vouchers"),
        ("DELETE FROM stakes", "open bets"),
        ("UPDATE takings SET paid = 0", "daily takings"),
        ("UPDATE accounts SET wagered = 0 WHERE name = 'house:slots'", "Bets made by players"),
        ("INSERT INTO accounts (name, balance) VALUES ('owner:bob', -1), ('wallet:bob', 1)", "owner:bob is below zero"),
    ];
    for (sql, problem) in changes {
        let (directory, ledger) = create_ledger(1000);
        issue_voucher(&ledger, 1, 100);
        ledger.settle_round(&create_settlement(10, 3)).unwrap();
        ledger.open_stake(0, "alice", "mines", &MINES_HOUSE, mg(5)).unwrap();
        assert_eq!(ledger.run_audit().unwrap().format_report().last().unwrap().to_string(), "The books balance.");
        execute_sql(&directory, sql);
        let audit = ledger.run_audit().unwrap();
        assert!(matches!(&audit.problems[..], [only] if only.to_string().contains(problem)), "{sql}: {audit:?}");
        assert_eq!(audit.format_report().last().unwrap().to_string(), "The books do not balance.");
    }
}

#[test]
fn daily_totals_are_grouped_by_utc_day() {
    let (_directory, ledger) = create_ledger(1000);
    for time in [0, 86_399, 86_400] {
        ledger.settle_round(&Settlement { time, ..create_settlement(3, 1) }).unwrap();
    }
    let day =
        |day, rounds: u32| DailyTotals { day, rounds: rounds.into(), wagered: mg(3) * rounds, paid: mg(1) * rounds };
    assert_eq!(ledger.list_daily_totals(9).unwrap(), [day(86_400, 1), day(0, 2)]);
}
