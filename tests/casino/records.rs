//! What the ledger keeps besides balances: cabinets, loss limits, shelves, and the transfers that it may have to repeat.

use minislots::Money;
use minislots::ledger::*;

use crate::books::{ALICE, open, round};
use crate::sim::mg;

fn cabinet(id: &str) -> CabinetRecord {
    CabinetRecord { id: id.into(), machine: "test".into(), ..Default::default() }
}

fn tens(count: u32) -> Vec<Notes> {
    vec![Notes { item: "ten".into(), count, value: mg(10) }]
}

#[test]
fn a_cabinet_keeps_its_terms_and_its_figures_when_it_is_placed_again() {
    let (_folder, ledger) = open(1000);
    ["idle", "quiet", "busy"].into_iter().for_each(|id| ledger.add_cabinet(&cabinet(id)).unwrap());
    ledger.configure_cabinet("busy", Some("Café"), Some(mg(50))).unwrap();
    for (id, stake, win) in [("quiet", 1, 0), ("busy", 5, 0), ("busy", 5, 7)] {
        let cabinet = Some(CabinetRound { id, has_scatter_win: win > 0, has_bonus: false });
        ledger.settle_round(&Settlement { cabinet, ..round(stake, win) }).unwrap();
    }
    ledger.deposit_items(0, "alice", &TransferItems::Notes(tens(3)), Some("busy")).unwrap();
    ledger.withdraw_notes(0, "alice", tens(2), Some("busy")).unwrap();

    let (money_in, money_out, wagered, paid) = (mg(30), mg(20), mg(10), mg(7));
    let statistics =
        CabinetStatistics { money_in, money_out, spins: 2, hits: 1, scatters: 1, bonuses: 0, wagered, paid };
    let busy =
        CabinetRecord { casino_name: Some("Café".into()), max_bet: Some(mg(50)), statistics, ..cabinet("busy") };
    assert_eq!(ledger.get_cabinet("busy").unwrap().as_ref(), Some(&busy));
    assert_eq!(["busy", "quiet"].map(|id| ledger.get_max_bet(id).unwrap()), [Some(mg(50)), None]);
    let moved = CabinetRecord { position: "(7,8,9)".into(), ..busy };
    ledger.move_cabinet("busy", &moved.position).unwrap();
    assert_eq!(ledger.list_busiest_cabinets(9).unwrap(), [moved, ledger.get_cabinet("quiet").unwrap().unwrap()]);
}

#[test]
fn an_old_machines_balance_is_paid_once() {
    let (_folder, ledger) = open(1000);
    let heir = Some(Beneficiary {
        player: "alice".into(),
        has_account: true,
        registration_id: None,
        balance: mg(40),
        fingerprint: "old".into(),
    });
    let import = |id| {
        ledger
            .import_cabinet(0, &Import { origin: "(1,2,3)".into(), record: cabinet(id), beneficiary: heir.clone() })
            .is_ok()
    };
    assert_eq!([import("first"), import("copy")], [true, false]);
    assert_eq!(ledger.find_imported_cabinet("(1,2,3)").unwrap().as_deref(), Some("first"));
    assert_eq!((ledger.get_balance(ALICE).unwrap(), ledger.get_cabinet("copy").unwrap()), (mg(1040), None));
}

#[test]
fn a_loss_limit_counts_one_calendar_day_and_may_be_reached_but_not_passed() {
    let (_folder, ledger) = open(1000);
    ledger.set_loss_limit(0, "alice", Some(mg(50))).unwrap();
    for time in [DAY, DAY + 60] {
        ledger.settle_round(&Settlement { time, ..round(20, 0) }).unwrap();
    }
    let allowed = |time, stake| ledger.check_loss_limit(time, "alice", mg(stake)).is_ok();
    assert_eq!([allowed(2 * DAY - 1, 10), allowed(2 * DAY - 1, 11), allowed(2 * DAY, 50)], [true, false, true]);
}

#[test]
fn a_lower_loss_limit_holds_at_once_and_a_higher_one_after_a_day() {
    let (_folder, ledger) = open(1000);
    let set = |wanted| ledger.set_loss_limit(7, "alice", Some(mg(wanted))).map(|now| (now.limit, now.pending)).unwrap();
    let (low, raised) = (Some(mg(20)), Some((Some(mg(90)), 7 + DAY)));
    assert_eq!(
        [50, 20, 90, 20, 90].map(set),
        [(Some(mg(50)), None), (low, None), (low, raised), (low, None), (low, raised)]
    );
    assert_eq!([6 + DAY, 7 + DAY].map(|time| ledger.get_loss_limit(time, "alice").unwrap().limit), [low, Some(mg(90))]);
}

#[test]
fn a_shelf_keeps_its_first_order_and_each_change_to_it_is_counted() {
    let (_folder, ledger) = open(1000);
    for (key, value) in [("b", 1), ("gone", 2), ("a", 3), ("b", 4)] {
        ledger.store("shelf", key, &value).unwrap();
    }
    let before = ledger.get_revision();
    ledger.discard("shelf", "gone").unwrap();
    assert!(ledger.get_revision() > before);
    assert_eq!(ledger.shelf("shelf").unwrap(), [("b".to_owned(), 4), ("a".to_owned(), 3)]);
}

#[test]
fn a_round_at_a_station_counts_as_a_change_and_a_spin_at_a_cabinet_does_not() {
    let (_folder, ledger) = open(1000);
    let (before, cabinet) =
        (ledger.get_revision(), Some(CabinetRound { id: "any", has_scatter_win: false, has_bonus: false }));
    for _ in 0..2 {
        ledger.settle_round(&Settlement { cabinet, ..round(1, 0) }).unwrap();
        assert_eq!(ledger.get_revision(), before);
    }
    ledger.settle_round(&round(1, 0)).unwrap();
    assert!(ledger.get_revision() > before);
}

#[test]
fn an_inventory_that_shows_every_transfer_has_none_repeated_and_costs_no_write() {
    let (_folder, ledger) = open(1000);
    ledger.withdraw_notes(0, "alice", tens(2), None).unwrap();
    let stamp = ledger.get_stamp("alice").unwrap().to_string();
    assert_eq!(ledger.reconcile_transfers(0, "alice", &stamp).unwrap(), (vec![], Money::ZERO));
    let before = ledger.get_revision();
    assert_eq!(ledger.reconcile_transfers(0, "alice", &stamp).unwrap(), (vec![], Money::ZERO));
    assert_eq!(ledger.get_revision(), before);
}
