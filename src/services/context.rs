//! The state that the services share.

use std::rc::Rc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::currency::{CurrencyLoader, CurrencyRegistry};
use super::error::RequestResult;
use super::forms::{FormAnchor, FormService};
use super::instance_id::InstanceId;
use super::player_state::PlayerState;
use super::scheduler::{Scheduler, Timer};
use super::wallet::state::WalletState;
use crate::common::{Money, Text};
use crate::formspec::Form;
use crate::host::Host;
use crate::ledger::{Account, Ledger, RoundRecord};
use crate::settings::Settings;
use crate::store::Store;

/// Returns the title of the game that has this name in the ledger.
pub type TitleLookup = Box<dyn Fn(&str) -> Text>;

pub struct CasinoContext {
    pub host: Host,
    pub settings: Settings,
    pub scheduler: Scheduler,
    pub forms: FormService,
    pub player_state: PlayerState,
    /// Draws game outcomes, and nothing else.
    pub outcome_rng: StdRng,
    /// Generates voucher serials and cabinet ids, which players see.
    pub(crate) id_rng: StdRng,
    /// Games do not use this field, which `tests/architecture.rs` checks: they move money only through the services.
    pub(crate) ledger: Ledger,
    pub(crate) currency: Rc<CurrencyRegistry>,
    pub(crate) currency_loader: CurrencyLoader,
    pub(super) wallets: WalletState,
    title_lookup: TitleLookup,
}

impl CasinoContext {
    pub fn new(
        mut host: Host,
        settings: Settings,
        ledger: Ledger,
        currency: Rc<CurrencyRegistry>,
        title_lookup: TitleLookup,
        seed_rng: &mut StdRng,
    ) -> Self {
        Self {
            scheduler: Scheduler::default(),
            forms: FormService::new(&settings),
            player_state: PlayerState::default(),
            outcome_rng: StdRng::from_rng(seed_rng),
            id_rng: StdRng::from_rng(seed_rng),
            wallets: WalletState::new(&*host.world),
            currency_loader: CurrencyLoader::new(&mut host, &settings),
            host,
            settings,
            ledger,
            currency,
            title_lookup,
        }
    }

    pub fn start_timer(&mut self, delay_seconds: f64, timer: Timer) {
        self.scheduler.schedule(self.host.now, delay_seconds, timer);
    }

    /// Returns the token that identifies the timer.
    pub fn start_session_timer(&mut self, delay_seconds: f64, instance: InstanceId, player: &str) -> u64 {
        let token = self.scheduler.get_next_token();
        self.start_timer(delay_seconds, Timer::Session { instance, player: player.to_owned(), token });
        token
    }

    pub fn show_form(&mut self, player: &str, anchor: FormAnchor, form: &Form) {
        let form = self.forms.prepare_form(&self.host, player, anchor, form);
        self.forms.send_form(&mut self.host, player, form);
    }

    pub fn close_form(&mut self, player: &str) {
        self.forms.close_form(&mut self.host, player);
    }

    pub fn get_game_title(&self, game: &str) -> Text {
        (self.title_lookup)(game)
    }

    /// For records that are not money.
    pub fn get_store(&self) -> &Store {
        &self.ledger.store
    }

    /// The seconds after which the engine has certainly saved a change to the map or an inventory.
    pub fn get_save_delay(&self) -> f64 {
        2.0 * self.wallets.save_interval
    }

    pub fn get_wallet_balance(&self, player: &str) -> RequestResult<Money> {
        Ok(self.ledger.get_balance(Account::Wallet(player))?)
    }

    pub fn get_pool_balance(&self, pool: &str) -> RequestResult<Money> {
        Ok(self.ledger.get_balance(Account::Pool(pool))?)
    }

    pub fn list_history(&self, player: &str, limit: u32) -> RequestResult<Vec<RoundRecord>> {
        Ok(self.ledger.list_history(player, limit)?)
    }

    /// See [`Ledger::get_revision`].
    pub fn get_ledger_revision(&self) -> u64 {
        self.ledger.get_revision()
    }
}
