//! Simulates Luanti and the Lua glue: sends events, applies effects, saves players periodically, and crashes.

use std::collections::BTreeMap;
use std::rc::Rc;

use minislots::app::{Casino, GameRegistry};
use minislots::common::Money;
use minislots::common::Pos;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::host::{Effect, Event, LogLevel, Node, RoundReport, Stack};
use minislots::ledger::{Account, Ledger};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::TempDir;
use testbed::Form;

use crate::fake_world::{ADMIN, FakePlayer, FakeWorld};

pub const CABINET_POS: Pos = Pos { x: 0, y: 1, z: 2 };
const SAVE_INTERVAL: f64 = 5.3;
const MINEGELD: [f64; 8] = [100.0, 50.0, 10.0, 5.0, 1.0, 0.25, 0.1, 0.05];

pub fn mg(amount: u64) -> Money {
    Money::from_mg(amount)
}

pub struct Simulation {
    // Dropped before `directory` is deleted.
    casino: Option<Casino>,
    pub world: Rc<FakeWorld>,
    pub registry: Rc<GameRegistry>,
    pub directory: TempDir,
    /// The players as they are on disk.
    pub saved: BTreeMap<String, FakePlayer>,
    pub forms: BTreeMap<String, Form>,
    pub chat: Vec<String>,
    pub errors: Vec<String>,
    pub operator_errors: Vec<String>,
    pub rounds: Vec<RoundReport>,
    rng: StdRng,
    now: f64,
    next_save: f64,
}

impl Simulation {
    /// Starts a casino with notes such as `note:10`, in which machines may have an RTP above 100%.
    pub fn new(seed: u64) -> Self {
        let (world, registry) = (Rc::new(FakeWorld::default()), Rc::new(GameRegistry::default()));
        world.settings.borrow_mut().insert("minislots.allow_player_edge".into(), "true".into());
        MINEGELD.iter().for_each(|mg| registry.currency.register_item(&format!("note:{mg}"), *mg).unwrap());
        let (saved, forms, chat, errors, rounds) = Default::default();
        let (directory, rng) = (TempDir::new().unwrap(), StdRng::seed_from_u64(seed));
        let mut simulation = Self {
            casino: None,
            world,
            registry,
            directory,
            saved,
            forms,
            chat,
            errors,
            operator_errors: Vec::new(),
            rounds,
            rng,
            now: 0.0,
            next_save: 0.0,
        };
        simulation.start();
        simulation
    }

    pub fn start(&mut self) {
        let rng = StdRng::from_rng(&mut self.rng);
        self.casino = Some(Casino::new(self.world.clone(), self.registry.clone(), self.directory.path().into(), rng));
        (self.now, self.next_save) = (0.0, SAVE_INTERVAL);
        self.send_event(Event::Tick);
    }

    /// Terminates the server, and discards unsaved player state.
    pub fn kill(&mut self) {
        self.casino = None;
        self.world.online.take();
        self.forms.clear();
    }

    pub fn crash(&mut self) {
        self.kill();
        self.start();
    }

    pub fn stop(&mut self) {
        self.send_event(Event::Shutdown);
        self.save_players();
        self.kill();
    }

    pub fn save_players(&mut self) {
        self.saved.extend(self.world.online.borrow().clone());
    }

    /// One server step, in which the mods run before the engine saves.
    pub fn step(&mut self, seconds: f64) {
        self.step_without_save(seconds);
        if self.now >= self.next_save {
            self.next_save = self.now + SAVE_INTERVAL;
            self.save_players();
        }
    }

    pub fn step_without_save(&mut self, seconds: f64) {
        self.now += seconds;
        self.world.clock.set(self.world.clock.get() + seconds);
        if self.casino.as_ref().is_some_and(|casino| casino.get_next_deadline() <= self.now) {
            self.send_event(Event::Tick);
        }
    }

    pub fn advance_time(&mut self, seconds: f64) {
        (0..(seconds * 10.0) as u32).for_each(|_| self.step(0.1));
    }

    /// Returns whether the effects of `event` include `Effect::Allow`.
    pub fn send_event(&mut self, event: Event) -> bool {
        let effects = self.casino.as_mut().expect("the server runs").handle_event(self.now, event);
        let allowed = effects.contains(&Effect::Allow);
        effects.into_iter().for_each(|effect| self.apply_effect(effect));
        allowed
    }

    fn apply_effect(&mut self, effect: Effect) {
        match effect {
            Effect::ShowForm { player, formspec: text } if text.is_empty() => drop(self.forms.remove(&player)),
            Effect::ShowForm { player, formspec: text } => {
                drop(self.forms.insert(player, Form { name: "minislots".into(), text }))
            }
            Effect::SendChat { text, .. } => self.chat.push(text.to_string()),
            Effect::Log { level: LogLevel::Error, text } => self.errors.push(text),
            Effect::Log { level: LogLevel::OperatorError, text } => self.operator_errors.push(text),
            Effect::ChangeInventory { player, changes, stamp } => self.edit_player(&player, |state| {
                changes.iter().for_each(|change| state.change(change));
                state.inventory.stamp = stamp;
            }),
            Effect::SetCashSlot { player, .. } if self.is_online(&player) => {
                self.edit_player(&player, FakePlayer::empty_cash_slot)
            }
            Effect::SetMetadata { pos, fields } => {
                let meta = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
                self.world.nodes.borrow_mut().get_mut(&pos).expect("a cabinet exists at pos").meta = meta;
            }
            Effect::ReportRound { round } => self.rounds.push(round),
            _ => {}
        }
    }

    pub fn is_online(&self, player: &str) -> bool {
        self.world.online.borrow().contains_key(player)
    }

    pub fn edit_player<T>(&self, player: &str, change: impl FnOnce(&mut FakePlayer) -> T) -> T {
        change(self.world.online.borrow_mut().get_mut(player).expect("the player is online"))
    }

    pub fn join(&mut self, player: &str) {
        self.world.online.borrow_mut().insert(player.into(), self.saved.get(player).cloned().unwrap_or_default());
        self.send_event(Event::Join { player: player.into() });
    }

    /// Returns the player state that the engine will save within half a second.
    pub fn disconnect(&mut self, player: &str) -> FakePlayer {
        self.send_event(Event::Leave { player: player.into() });
        self.forms.remove(player);
        self.world.online.borrow_mut().remove(player).expect("the player is online")
    }

    pub fn leave(&mut self, player: &str) {
        let state = self.disconnect(player);
        self.saved.insert(player.into(), state);
    }

    /// Joins `player`, and saves them with `note_count` notes of 10 Mg.
    pub fn join_with_notes(&mut self, player: &str, note_count: u32) {
        self.join(player);
        self.give_items(player, "note:10", note_count);
        self.save_players();
    }

    pub fn give_items(&self, player: &str, item: &str, count: u32) {
        let stack = Stack { item: item.into(), count, ..Stack::default() };
        assert!(count == 0 || self.edit_player(player, |state| state.add(&stack)), "the inventory is full");
    }

    /// Returns the chat output.
    pub fn run_command(&mut self, player: &str, line: &str) -> String {
        self.step(0.06);
        self.chat.clear();
        let (name, text) = line.split_once(' ').unwrap_or((line, ""));
        self.send_event(Event::Command { player: player.into(), name: name[1..].into(), text: text.into() });
        self.chat.join("\n")
    }

    pub fn credit(&mut self, player: &str, amount: u64) {
        assert!(self.run_command(ADMIN, &format!("/casinoadmin credit {player} {amount}")).contains("now holds"));
    }

    /// Registers `game`, and places its cabinet at `pos`. Without `owner`, the server owns it.
    pub fn install_machine(&mut self, game: SlotMachine, pos: Pos, owner: Option<&str>) {
        let name = format!("minislots:{}", game.get_definition().name);
        self.registry.register_machine(game, []);
        self.world.nodes.borrow_mut().insert(pos, Node { name, ..Node::default() });
        assert!(owner.is_none_or(|owner| self.send_event(Event::CabinetPlaced { player: owner.into(), pos })));
    }

    pub fn use_cabinet(&mut self, player: &str, pos: Pos) {
        self.step(0.06);
        self.send_event(Event::CabinetUsed { player: player.into(), pos });
    }

    /// Moves `player` to the top of a node.
    pub fn move_player(&self, player: &str, Pos { x, y, z }: Pos) {
        self.edit_player(player, |state| state.position = [x.into(), f64::from(y) + 0.5, z.into()]);
    }

    pub fn punch_node(&mut self, player: &str, pos: Pos) {
        self.send_event(Event::StationClicked { player: player.into(), pos, is_punch: true });
    }

    pub fn has_button(&self, player: &str, button: &str) -> bool {
        self.forms.get(player).is_some_and(|form| form.has_field(button))
    }

    pub fn submit_fields(&mut self, player: &str, fields: &[(&str, &str)]) {
        let fields = fields.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
        self.send_event(Event::Fields { player: player.into(), fields });
    }

    /// Clicks `button` below the rate limit.
    pub fn press_button(&mut self, player: &str, button: &str) {
        self.step(0.06);
        self.submit_fields(player, &[(button, "")]);
    }

    /// Moves money from an owner's wallet to their house or, with `draw`, back.
    pub fn transfer_house_funds(&mut self, owner: &str, pos: Pos, button: &str, amount: &str) {
        self.use_cabinet(owner, pos);
        self.press_button(owner, "admin");
        self.step(0.06);
        self.submit_fields(owner, &[(button, ""), ("amount", amount)]);
    }

    /// Plays one round, and returns its report, or `None` if the bet is rejected.
    pub fn spin(&mut self, player: &str) -> Option<RoundReport> {
        self.rounds.clear();
        self.press_button(player, "spin");
        while self.rounds.is_empty() && self.has_button(player, "skip") {
            self.press_button(player, "skip");
        }
        self.rounds.pop()
    }

    pub fn open_ledger(&self) -> Ledger {
        Ledger::open_read_only(self.directory.path()).unwrap()
    }

    pub fn get_wallet_balance(&self, player: &str) -> Money {
        self.open_ledger().get_balance(Account::Wallet(player)).unwrap()
    }

    /// The total value of the notes in the inventory of `player`.
    pub fn get_carried_value(&self, player: &str) -> Money {
        let get_value = |stack: &Stack| self.registry.currency.get_value(&stack.item).unwrap_or_default() * stack.count;
        self.edit_player(player, |state| state.inventory.slots.iter().map(get_value).sum())
    }

    /// The carried value and the wallet balance.
    pub fn get_holdings(&self, player: &str) -> (Money, Money) {
        (self.get_carried_value(player), self.get_wallet_balance(player))
    }

    #[track_caller]
    pub fn assert_consistent(&self) {
        assert_eq!(self.open_ledger().run_audit().unwrap().problems, []);
        assert_eq!(self.errors, [""; 0]);
    }
}
