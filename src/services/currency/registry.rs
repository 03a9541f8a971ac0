//! The denominations, and the requests of other mods to add one.

use std::cell::RefCell;

use crate::common::{Money, Text};
use crate::host::World;
use crate::tr;

/// An item's name, and the value of one such item.
pub type Denomination = (String, Money);

/// What a cash slot accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CashLimits {
    pub max_balance: Money,
    pub min_note: Money,
    pub max_note: Money,
}

#[derive(Default)]
pub struct CurrencyRegistry {
    /// In descending order of value.
    denominations: RefCell<Vec<Denomination>>,
    /// The calls of `minislots.register_money`. Names are resolved at the next event, because their items and aliases
    /// may be registered later.
    pub(super) mod_requests: RefCell<Vec<Denomination>>,
}

impl CurrencyRegistry {
    /// Makes `item` money, worth `mg` in whole hundredths.
    pub fn register_item(&self, item: &str, mg: f64) -> Result<(), String> {
        let value = Money::from_number(mg).filter(|value| *value > Money::ZERO && (value.as_mg() - mg).abs() < 1e-9);
        let value = value.ok_or_else(|| {
            format!("{item:?} must be worth whole hundredths from 0.01 Mg to {}, not {mg}", Money::MAX)
        })?;
        if item.is_empty() || item.contains(char::is_whitespace) || item.starts_with("minislots:") {
            return Err(format!("{item:?} is not the name of an item that can be money"));
        }
        self.mod_requests.borrow_mut().push((item.to_owned(), value));
        Ok(())
    }

    pub fn get_value(&self, item: &str) -> Option<Money> {
        self.denominations.borrow().iter().find(|(other, _)| other == item).map(|(_, value)| *value)
    }

    /// In descending order of value.
    pub fn list_denominations(&self) -> Vec<Denomination> {
        self.denominations.borrow().clone()
    }

    /// Tells players which items are money. `None` if all are Minegeld, whose value is in its description.
    pub fn describe_denominations(&self, world: &dyn World) -> Option<Text> {
        const MAX_LISTED_COUNT: usize = 3;
        let denominations = self.denominations.borrow();
        let other_items: Vec<_> = denominations.iter().filter(|(item, _)| !item.starts_with("currency:")).collect();
        let describe_item = |(item, value): &&Denomination| {
            let name = world.get_item_description(item).map_or_else(|| item.into(), |name| Text::from_mod(&name));
            Text::join([name, format!("({value})").into()], " ")
        };
        let entries = other_items.iter().take(MAX_LISTED_COUNT).map(describe_item);
        let ellipsis = (denominations.len() > entries.len()).then(|| "…".into());
        (!other_items.is_empty())
            .then(|| tr!("Accepted here: @1, and vouchers.", Text::join(entries.chain(ellipsis), ", ")))
    }

    pub(super) fn set_denominations(&self, mut denominations: Vec<Denomination>) {
        denominations.sort_by_key(|(_, value)| -*value);
        self.denominations.replace(denominations);
    }
}

/// The registered item that `name` is or is an alias of, or the cause for which it cannot be money.
pub(super) fn resolve_money_item(world: &dyn World, name: &str) -> Result<String, String> {
    match world.resolve_item(name) {
        None => Err(format!("no item or alias {name:?} is registered")),
        Some(item) if !item.starts_with("minislots:") => Ok(item),
        Some(item) if item == name => Err(format!("{item} cannot be money")),
        Some(item) => Err(format!("{name:?} is an alias of {item}, which cannot be money")),
    }
}
