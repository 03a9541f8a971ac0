//! Property test: random event sequences conserve the sum of inventory notes and ledger balances.

use itertools::Itertools;
use minislots::common::Money;
use minislots::common::Pos;
use minislots::host::{Event, Stack};
use minislots::ledger::Account;
use minislots::services::wallet::VOUCHER_ITEM;
use minislots::store::FILE_NAME;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rusqlite::Connection;

use crate::fake_world::ADMIN;
use crate::fixture::{self, CABINETS, LEVER, MINES, ROULETTE};
use crate::simulation::{Simulation, mg};

const PLAYERS: [&str; 3] = [fixture::OWNER, "alice", "bob"];
const COMMANDS: &[&str] = &[
    "/casino deposit",
    "/casino deposit 15",
    "/casino cashout",
    "/casino cashout notes",
    "/casino cashout notes 7.35",
    "/casino limit 500",
];

/// An event of one player. The `u8` selects one of the available options.
#[derive(Clone, Copy, Debug)]
enum PlayerAction {
    UseCabinet(u8),
    Click(u8),
    Quit,
    Command(u8),
    CashSlot(u8),
    Mines(u8),
    Roulette(u8),
    Lever,
    Die,
    MoveAway,
    Leave,
    ReturnUnsaved,
    ToggleFullInventory,
    CopyVoucher,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Player(usize, PlayerAction),
    AdvanceTime(u8),
    Crash,
    Restart,
    ToggleLock,
    ReplaceCabinet(u8),
    CancelVoucher,
    VerifyInvariants,
}

fn generate_step() -> impl Strategy<Value = Step> {
    use PlayerAction::*;
    use Step::*;
    let number = any::<u8>;
    let plain = proptest::sample::select(
        &[Quit, Lever, Die, MoveAway, Leave, ReturnUnsaved, ToggleFullInventory, CopyVoucher][..],
    );
    let action = prop_oneof![
        3 => number().prop_map(UseCabinet),
        12 => number().prop_map(Click),
        5 => number().prop_map(Command),
        1 => number().prop_map(CashSlot),
        2 => number().prop_map(Mines),
        1 => number().prop_map(Roulette),
        5 => plain,
    ];
    prop_oneof![
        50 => (0..PLAYERS.len(), action).prop_map(|(player, action)| Player(player, action)),
        5 => (0..70u8).prop_map(AdvanceTime),
        1 => number().prop_map(ReplaceCabinet),
        5 => proptest::sample::select(&[Crash, Crash, Restart, ToggleLock, CancelVoucher, VerifyInvariants, VerifyInvariants][..]),
    ]
}

fn select_option<T: Clone>(options: &[T], number: u8) -> T {
    options[usize::from(number) % options.len()].clone()
}

struct Scenario {
    simulation: Simulation,
    lock: Option<Connection>,
    total: Money,
    /// Whether every inventory is known to be synchronized with the ledger.
    is_synchronized: bool,
}

impl Scenario {
    fn new(seed: u64) -> Self {
        let mut simulation = fixture::create_casino(seed);
        PLAYERS[1..].iter().for_each(|player| simulation.join_with_notes(player, 100));
        let mut scenario = Self { simulation, lock: None, total: Money::ZERO, is_synchronized: true };
        scenario.total = scenario.compute_total_money();
        scenario
    }

    fn list_stacks(&self) -> Vec<Stack> {
        let mut players = self.simulation.saved.clone();
        players.extend(self.simulation.world.online.borrow().clone());
        players.into_values().flat_map(|state| state.inventory.slots).collect()
    }

    fn compute_total_money(&self) -> Money {
        let audit = self.simulation.open_ledger().run_audit().unwrap();
        assert_eq!(audit.problems, []);
        let get_value =
            |stack: &Stack| self.simulation.registry.currency.get_value(&stack.item).unwrap_or_default() * stack.count;
        audit.inflow + self.list_stacks().iter().map(get_value).sum()
    }

    fn apply_step(&mut self, step: Step) {
        let simulation = &mut self.simulation;
        match step {
            Step::Player(player, _) if !simulation.is_online(PLAYERS[player]) => simulation.join(PLAYERS[player]),
            Step::Player(player, action) => self.apply_action(PLAYERS[player], action),
            Step::AdvanceTime(tenths) => simulation.advance_time(f64::from(tenths) / 10.0),
            Step::Crash => {
                self.is_synchronized = false;
                simulation.crash();
            }
            Step::Restart => {
                simulation.stop();
                simulation.start();
            }
            Step::ToggleLock if self.lock.take().is_none() => {
                let lock = Connection::open(simulation.directory.path().join(FILE_NAME)).unwrap();
                lock.execute_batch("BEGIN IMMEDIATE").unwrap();
                self.lock = Some(lock);
            }
            Step::ToggleLock => {}
            Step::ReplaceCabinet(number) => {
                simulation
                    .world
                    .nodes
                    .borrow_mut()
                    .get_mut(&select_option(&CABINETS, number))
                    .unwrap()
                    .meta
                    .remove("minislots_id");
            }
            Step::CancelVoucher => {
                for voucher in simulation.open_ledger().list_open_vouchers("alice", 1).unwrap() {
                    simulation.run_command(ADMIN, &format!("/casinoadmin cancel {}", voucher.serial));
                }
            }
            Step::VerifyInvariants => self.verify_invariants(),
        }
        let money = self.compute_total_money();
        assert!(!self.is_synchronized || money == self.total, "{} has become {money}", self.total);
        assert_eq!(self.simulation.errors.iter().find(|error| !error.contains("has locked")), None);
    }

    fn apply_action(&mut self, player: &str, action: PlayerAction) {
        let simulation = &mut self.simulation;
        match action {
            PlayerAction::UseCabinet(number) => {
                simulation.move_player(player, Pos::default());
                simulation.edit_player(player, |state| state.inventory.wield_index = 1 + usize::from(number / 64));
                simulation.use_cabinet(player, select_option(&CABINETS, number));
            }
            PlayerAction::Click(number) => {
                let mut buttons = simulation.forms.get(player).map(|form| form.get_field_names()).unwrap_or_default();
                buttons.extend(["spin"; 6].map(String::from));
                simulation.submit_fields(
                    player,
                    &[
                        (&select_option(&buttons, number), ""),
                        ("amount", select_option(&["all", "20", "3.33"], number)),
                    ],
                );
            }
            PlayerAction::Quit => simulation.submit_fields(player, &[("quit", "true")]),
            PlayerAction::Command(number) => drop(simulation.run_command(player, select_option(COMMANDS, number))),
            PlayerAction::CashSlot(number) => {
                simulation.edit_player(player, |state| state.inventory.slots.swap(0, 1 + usize::from(number % 3)));
                simulation.send_event(Event::CashSlotChanged { player: player.into() });
            }
            PlayerAction::Mines(number) => {
                simulation.move_player(player, MINES);
                simulation.run_command(player, "/minegame 3 12.34");
                simulation.punch_node(player, Pos { y: 2 + i32::from(number % 5), z: 4, ..MINES });
                simulation.run_command(player, select_option(&["/minegame cashout", "/casino balance"], number));
            }
            PlayerAction::Roulette(number) => {
                simulation.move_player(player, ROULETTE);
                simulation.run_command(player, select_option(&["/roulette red 7.77", "/roulette green 20"], number));
            }
            PlayerAction::Lever => {
                simulation.move_player(player, LEVER);
                simulation.punch_node(player, LEVER);
            }
            PlayerAction::Die => drop(simulation.send_event(Event::Died { player: player.into() })),
            PlayerAction::MoveAway => simulation.move_player(player, Pos { x: 500, y: 0, z: 500 }),
            PlayerAction::Leave => simulation.leave(player),
            PlayerAction::ReturnUnsaved => {
                self.is_synchronized &= self.lock.is_none() && simulation.errors.is_empty();
                let unsaved_state = simulation.disconnect(player);
                simulation.join(player);
                simulation.saved.insert(player.into(), unsaved_state);
            }
            PlayerAction::ToggleFullInventory => simulation.edit_player(player, |state| {
                let dirt = Stack { item: "dirt".into(), count: 1, ..Stack::default() };
                if std::iter::from_fn(|| state.add(&dirt).then_some(())).count() == 0 {
                    state
                        .inventory
                        .slots
                        .iter_mut()
                        .filter(|stack| **stack == dirt)
                        .for_each(|stack| *stack = Stack::default());
                }
            }),
            PlayerAction::CopyVoucher => {
                if let Some(copy) = self.list_stacks().iter().find(|stack| stack.item == VOUCHER_ITEM) {
                    self.simulation.edit_player(player, |state| state.add(copy));
                }
            }
        }
    }

    /// Rejoins all players, and checks the invariants that require synchronized inventories.
    fn verify_invariants(&mut self) {
        (self.lock, self.is_synchronized) = (None, true);
        self.simulation.advance_time(5.2);
        for player in PLAYERS {
            if !self.simulation.is_online(player) {
                self.simulation.join(player);
            }
            self.simulation.run_command(player, "/casino balance");
        }
        let (ledger, stacks) = (self.simulation.open_ledger(), self.list_stacks());
        for player in PLAYERS {
            assert!(ledger.get_balance(Account::Wallet(player)).unwrap() >= mg(0), "{player} is in debt");
            for voucher in ledger.list_open_vouchers(player, 99).unwrap() {
                let serial = Some(voucher.serial.to_string());
                assert!(stacks.iter().any(|stack| stack.meta.get("serial") == serial.as_ref()), "{voucher:?} is lost");
            }
        }
        let recorded = ledger.list_rounds_after(0, u32::MAX).unwrap();
        let recorded = recorded.iter().map(|round| (&round.player, round.win.as_mg().to_bits())).counts();
        for (round, shown) in self.simulation.rounds.iter().map(|round| (&round.player, round.win.to_bits())).counts() {
            assert!(recorded.get(&round) >= Some(&shown), "a win was shown and not paid");
        }
    }
}

fn run_cases(cases: u32) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    };
    let scenarios = (any::<u64>().no_shrink(), proptest::collection::vec(generate_step(), 0..300));
    let outcome = TestRunner::new(config).run(&scenarios, |(seed, steps)| {
        let mut scenario = Scenario::new(seed);
        steps.into_iter().chain([Step::VerifyInvariants]).for_each(|step| scenario.apply_step(step));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn random_event_sequences_conserve_money() {
    run_cases(24);
}

#[test]
#[ignore = "cargo xtask soak"]
fn events_in_two_thousand_sequences_conserve_money() {
    run_cases(2000);
}
