//! Opens the casino, and answers for it while it is closed.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;

use rand::RngExt;
use rand::rngs::StdRng;

use super::dispatcher::EventDispatcher;
use super::registry::GameRegistry;
use crate::common::Unit;
use crate::host::{Effect, Event, Host, LogLevel, World};
use crate::ledger::Ledger;
use crate::services::{CasinoContext, RequestError, RequestResult, describe_outage};
use crate::settings::{Settings, keys};
use crate::store::StoreError;

/// The seconds between attempts to open the ledger.
const RETRY_INTERVAL: f64 = 5.0;

enum State {
    Open(Box<EventDispatcher>),
    /// `cause` is `None` before the first attempt.
    Closed {
        cause: Option<String>,
        retry_time: f64,
    },
}

pub struct Casino {
    world: Rc<dyn World>,
    registry: Rc<GameRegistry>,
    world_directory: PathBuf,
    seed_rng: StdRng,
    unit: Unit,
    state: State,
}

pub fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    format!("a fault in Minislots itself: {}", message.unwrap_or("unknown"))
}

impl Casino {
    /// The ledger is opened with the first event.
    pub fn new(world: Rc<dyn World>, registry: Rc<GameRegistry>, world_directory: PathBuf, seed_rng: StdRng) -> Self {
        let unit = keys::UNIT.read_from_conf(|name| world.get_setting(name));
        let state = State::Closed { cause: None, retry_time: 0.0 };
        Self { world, registry, world_directory, seed_rng, unit, state }
    }

    /// `now` is the server's uptime in seconds, as its steps count it.
    pub fn handle_event(&mut self, now: f64, event: Event) -> Vec<Effect> {
        self.unit.clone().run_scoped(|| self.dispatch_event(now, event))
    }

    fn dispatch_event(&mut self, now: f64, event: Event) -> Vec<Effect> {
        let mut effects = Vec::from_iter(self.open_if_due(now));
        match &mut self.state {
            State::Open(dispatcher) => {
                // A transfer that the ledger has must reach the inventory, even after a panic.
                let result = catch_unwind(AssertUnwindSafe(|| dispatcher.handle_event(now, event)));
                effects = dispatcher.finish_event();
                effects.extend(
                    result.err().map(|payload| Effect::Log { level: LogLevel::Error, text: describe_panic(&*payload) }),
                );
            }
            State::Closed { cause, .. } => {
                let recipient = match &event {
                    Event::Join { player } => {
                        Some(player.as_str()).filter(|player| self.world.has_privilege(player, "server"))
                    }
                    _ => event.get_requester(),
                };
                let create_chat = |(player, cause): (&str, _)| Effect::SendChat {
                    player: Some(player.to_owned()),
                    text: describe_outage(cause),
                };
                effects.extend(recipient.zip(cause.as_ref()).map(create_chat));
            }
        }
        effects
    }

    /// The uptime at which [`Event::Tick`] is next needed.
    pub fn get_next_deadline(&self) -> f64 {
        match &self.state {
            State::Open(dispatcher) => dispatcher.get_next_deadline(),
            State::Closed { retry_time, .. } => *retry_time,
        }
    }

    /// Returns a log effect if opening fails for a new cause.
    fn open_if_due(&mut self, now: f64) -> Option<Effect> {
        let State::Closed { cause: old_cause, retry_time } = &self.state else { return None };
        let old_cause = (now >= *retry_time).then(|| old_cause.clone())?;
        let cause = match self.open(now) {
            Ok(dispatcher) => {
                self.state = State::Open(Box::new(dispatcher));
                return None;
            }
            Err(RequestError::Outage(error)) => error.to_string(),
            Err(RequestError::Refused(reason)) => reason.to_string(),
        };
        self.state = State::Closed { cause: Some(cause.clone()), retry_time: now + RETRY_INTERVAL };
        (old_cause.as_ref() != Some(&cause))
            .then(|| Effect::Log { level: LogLevel::Error, text: format!("The casino is closed: {cause}.") })
    }

    fn open(&mut self, now: f64) -> RequestResult<EventDispatcher> {
        self.check_sandbox()?;
        let table = GameRegistry::create_settings_table();
        let (settings, setting_errors) =
            Settings::load(table, |name| self.world.get_setting(name), &self.world_directory);
        let ledger = Ledger::open(&self.world_directory, settings.get(&keys::KEEP_ROUNDS).into())?;
        let mut host = Host::new(Rc::clone(&self.world), now);
        setting_errors.into_iter().for_each(|error| host.log(LogLevel::Warning, error));
        let registry = Rc::clone(&self.registry);
        let (currency, title_lookup) =
            (Rc::clone(&registry.currency), Box::new(move |name: &str| registry.get_game_title(name)));
        let context = CasinoContext::new(host, settings, ledger, currency, title_lookup, &mut self.seed_rng);
        EventDispatcher::open(context, &self.registry)
    }

    /// Any mod can replace `core.get_worldpath` and `io.open`, but none can create a file where mod security forbids
    /// it. So the directory is used only once the sandbox has created a file with a random name there.
    fn check_sandbox(&self) -> Result<(), StoreError> {
        let probe_path = self.world_directory.join(format!("minislots-probe-{:032x}", rand::rng().random::<u128>()));
        self.world.create_sandboxed_file(&probe_path);
        std::fs::remove_file(probe_path).map_err(|_| StoreError::OutsideSandbox(self.world_directory.clone()))
    }
}
