//! Decides which items are money.
//!
//! Later sources win: Minegeld, `minislots.register_money`, the setting `minislots.money`, which also disables Minegeld.
//! If there is no source, the game's fallback item is money, as far as the world's [`MoneyHistory`] allows.

use super::history::MoneyHistory;
use super::registry::{CurrencyRegistry, Denomination, resolve_money_item};
use super::setting::read_denominations;
use crate::common::Money;
use crate::host::{Host, LogLevel, World};
use crate::ledger::Ledger;
use crate::settings::{Settings, keys};
use crate::store;

/// The suffix of each `currency:minegeld` item, and its value in cents. Versions of that mod differ in which exist.
#[rustfmt::skip]
const MINEGELD: [(&str, i64); 10] = [
    ("_cent_5", 5), ("_cent_10", 10), ("_cent_25", 25),
    ("", 100), ("_2", 200), ("_5", 500), ("_10", 1000), ("_20", 2000), ("_50", 5000), ("_100", 10_000),
];
/// The first that is registered is the fallback item. Its blocks and nuggets are not money.
const FALLBACK_ITEMS: [&str; 2] = ["mcl_core:emerald", "default:gold_ingot"];
const FALLBACK_VALUE: Money = Money::from_cents(1000);

/// Keeps a [`CurrencyRegistry`] and the world's [`MoneyHistory`] up to date.
pub struct CurrencyLoader {
    minegeld: Vec<Denomination>,
    from_mods: Vec<Denomination>,
    /// `None` if the setting is empty.
    from_setting: Option<Vec<Denomination>>,
    fallback_item: Option<&'static str>,
    /// How many of the registry's `mod_requests` have been resolved.
    resolved_request_count: usize,
    has_imported_balance: bool,
    is_stale: bool,
    /// Logged once the server runs, because a mod may still register money until then.
    pending_error: Option<String>,
}

impl CurrencyLoader {
    pub fn new(host: &mut Host, settings: &Settings) -> Self {
        let (world, setting) = (&*host.world, settings.get(&keys::MONEY));
        let (from_setting, errors) = read_denominations(&setting, world);
        let minegeld = MINEGELD.map(|(suffix, cents)| (format!("currency:minegeld{suffix}"), Money::from_cents(cents)));
        let loader = Self {
            minegeld: minegeld.into_iter().filter(|(item, _)| setting.is_empty() && is_item(world, item)).collect(),
            from_mods: Vec::new(),
            from_setting: (!setting.is_empty()).then_some(from_setting),
            fallback_item: FALLBACK_ITEMS.into_iter().find(|item| is_item(world, item)),
            resolved_request_count: 0,
            has_imported_balance: false,
            is_stale: true,
            pending_error: None,
        };
        errors.into_iter().for_each(|error| host.log(LogLevel::OperatorError, error));
        loader
    }

    /// A balance of the original mod is Minegeld, so the world has had other money than the fallback item.
    pub fn record_imported_balance(&mut self) {
        self.is_stale |= !std::mem::replace(&mut self.has_imported_balance, true);
    }

    /// Runs before each event, and does nothing unless a source has changed.
    pub fn update_registry(&mut self, registry: &CurrencyRegistry, host: &mut Host, ledger: &Ledger) {
        for (name, value) in &registry.mod_requests.borrow()[self.resolved_request_count..] {
            match resolve_money_item(&*host.world, name) {
                Ok(item) => self.from_mods.push((item, *value)),
                Err(cause) => host.log(LogLevel::OperatorError, format!("minislots.register_money: {cause}.")),
            }
            (self.resolved_request_count, self.is_stale) = (self.resolved_request_count + 1, true);
        }
        if self.is_stale {
            // During an outage this is retried at each event. The requests that need the ledger report the cause.
            self.is_stale = self.apply_sources(registry, ledger).is_err();
        }
        if let Some(error) = self.pending_error.take_if(|_| host.now > 0.0) {
            host.log(LogLevel::OperatorError, error);
        }
    }

    fn apply_sources(&mut self, registry: &CurrencyRegistry, ledger: &Ledger) -> store::Result<()> {
        let mut denominations: Vec<Denomination> = Vec::new();
        for (item, value) in self.minegeld.iter().chain(&self.from_mods).chain(self.from_setting.iter().flatten()) {
            denominations.retain(|(other, _)| other != item);
            denominations.push((item.clone(), *value));
        }
        registry.set_denominations(denominations.clone());
        self.pending_error = None;

        let fallback = Vec::from_iter(self.fallback_item.map(|item| (item.to_owned(), FALLBACK_VALUE)));
        let history =
            if self.has_imported_balance { Some(MoneyHistory::OtherMoney) } else { MoneyHistory::load(ledger)? };
        let fallback_history = self.fallback_item.map(|item| MoneyHistory::OnlyFallback(item.to_owned()));
        let is_fallback_allowed = history.is_none() || history == fallback_history;
        let has_source = !self.minegeld.is_empty() || self.resolved_request_count > 0 || self.from_setting.is_some();
        if let Some(item) = self.fallback_item.filter(|_| !has_source) {
            if is_fallback_allowed {
                denominations.clone_from(&fallback);
            } else {
                self.pending_error = Some(format!(
                    "No item is money. This world has had other money, so {item} does not become money by itself. \
                     Enable the mod that provided that money, or add \"minislots.money = {item} = {}\" to \
                     minetest.conf. Wallets and vouchers keep their value.",
                    FALLBACK_VALUE.to_plain_string()
                ));
            }
        }
        let new_history = if denominations.is_empty() {
            history
        } else if denominations == fallback && is_fallback_allowed {
            fallback_history
        } else {
            Some(MoneyHistory::OtherMoney)
        };
        new_history.map_or(Ok(()), |history| history.save(ledger))?;
        registry.set_denominations(denominations);
        Ok(())
    }
}

/// Whether `name` is a registered item and not an alias, whose target might have another value.
fn is_item(world: &dyn World, name: &str) -> bool {
    world.resolve_item(name).is_some_and(|item| item == name)
}
