//! A copy of a player's inventory that records each change for Lua to apply.

use std::ops::RangeBounds;

use itertools::Itertools;

use crate::common::time::format_date_time;
use crate::common::{Money, Text};
use crate::host::{Inventory, Metadata, SlotChange, Stack, World};
use crate::ledger::{Notes, Serial, Voucher};
use crate::services::currency::CurrencyRegistry;
use crate::tr;

pub const VOUCHER_ITEM: &str = "minislots:voucher";
const SERIAL_KEY: &str = "serial";

pub struct InventoryTransaction {
    inventory: Inventory,
    changes: Vec<SlotChange>,
}

impl InventoryTransaction {
    pub fn new(inventory: Inventory) -> Self {
        Self { inventory, changes: Vec::new() }
    }

    pub fn into_changes(self) -> (Inventory, Vec<SlotChange>) {
        (self.inventory, self.changes)
    }

    pub fn get_inventory(&self) -> &Inventory {
        &self.inventory
    }

    pub fn get_stack(&self, slot: usize) -> Stack {
        self.inventory.slots.get(slot).cloned().unwrap_or_default()
    }

    /// Takes up to `count` items from `slot`, and returns how many that was.
    pub fn take_items(&mut self, slot: usize, count: u32) -> u32 {
        let stack = &mut self.inventory.slots[slot];
        let count = count.min(stack.count);
        if count > 0 {
            self.changes.push(SlotChange {
                slot,
                item: stack.item.clone(),
                count: -i64::from(count),
                meta: Metadata::new(),
            });
            stack.count -= count;
        }
        if stack.count == 0 {
            *stack = Stack::default();
        }
        count
    }

    /// The money in `slots`, by denomination in descending order.
    pub fn list_notes(&self, currency: &CurrencyRegistry, slots: impl RangeBounds<usize> + Clone) -> Vec<Notes> {
        let count_items = |item: &str| {
            let item_slots = self.find_slots(slots.clone(), |stack| stack.item == item);
            item_slots.iter().map(|slot| self.inventory.slots[*slot].count).sum()
        };
        let notes = currency.list_denominations().into_iter().map(|(item, value)| Notes {
            count: count_items(&item),
            item,
            value,
        });
        notes.filter(|notes| notes.count > 0).collect()
    }

    /// Takes as many of the `requested` notes as `slots` hold, and returns those.
    pub fn take_notes(&mut self, requested: &[Notes], slots: impl RangeBounds<usize> + Clone) -> Vec<Notes> {
        let take_denomination = |notes: &Notes| {
            let item_slots = self.find_slots(slots.clone(), |stack| stack.item == notes.item);
            let count =
                item_slots.into_iter().fold(0, |taken, slot| taken + self.take_items(slot, notes.count - taken));
            Notes { count, ..notes.clone() }
        };
        requested.iter().map(take_denomination).filter(|notes| notes.count > 0).collect()
    }

    /// Adds as many of the `requested` notes as fit, and returns those.
    pub fn add_notes(&mut self, requested: &[Notes], world: &dyn World) -> Vec<Notes> {
        let add_denomination = |notes: &Notes| {
            let (stack_max, mut added) = (world.get_stack_max(&notes.item).unwrap_or(0).min(u16::MAX.into()), 0);
            let item_slots = self.find_slots(1.., |stack| stack.item == notes.item);
            for slot in [item_slots, self.find_slots(1.., |stack| stack.count == 0)].concat() {
                let count = stack_max.saturating_sub(self.inventory.slots[slot].count).min(notes.count - added);
                if count > 0 {
                    self.add_items(slot, &notes.item, count, Metadata::new());
                    added += count;
                }
            }
            Notes { count: added, ..notes.clone() }
        };
        requested.iter().map(add_denomination).filter(|notes| notes.count > 0).collect()
    }

    pub fn get_serial(&self, slot: usize) -> Option<Serial> {
        read_serial(&self.get_stack(slot))
    }

    pub fn list_serials(&self) -> Vec<Serial> {
        self.inventory.slots.iter().filter_map(read_serial).unique().collect()
    }

    /// Returns false if the voucher is not in `slots`.
    pub fn take_voucher(&mut self, serial: Serial, slots: impl RangeBounds<usize>) -> bool {
        self.take_first(slots, |stack| read_serial(stack) == Some(serial))
    }

    /// Returns false if no slot is empty.
    pub fn add_voucher(&mut self, voucher: &Voucher) -> bool {
        let Some(&slot) = self.find_slots(1.., |stack| stack.count == 0).first() else { return false };
        let lines = [
            tr!("Voucher for @1", voucher.amount),
            (&voucher.casino_name).into(),
            format_date_time(voucher.time).into(),
            voucher.serial.to_string().into(),
        ];
        let meta =
            [(SERIAL_KEY, voucher.serial.to_string()), ("description", Text::join(lines, "\n").as_str().to_owned())];
        self.add_items(slot, VOUCHER_ITEM, 1, meta.map(|(key, value)| (key.to_owned(), value)).into());
        true
    }

    /// Takes one of the original mod's dug machines that has this `balance`. Returns false if there is none.
    pub fn take_original_machine(&mut self, item: &str, balance: Money) -> bool {
        let read_balance = |stack: &Stack| Money::from_number(stack.meta.get("balance")?.parse().ok()?);
        self.take_first(.., |stack| stack.item == item && read_balance(stack) == Some(balance))
    }

    fn find_slots(&self, slots: impl RangeBounds<usize>, predicate: impl Fn(&Stack) -> bool) -> Vec<usize> {
        self.inventory.slots.iter().positions(predicate).filter(|slot| slots.contains(slot)).collect()
    }

    fn take_first(&mut self, slots: impl RangeBounds<usize>, predicate: impl Fn(&Stack) -> bool) -> bool {
        self.find_slots(slots, predicate).first().is_some_and(|slot| self.take_items(*slot, 1) == 1)
    }

    fn add_items(&mut self, slot: usize, item: &str, count: u32, meta: Metadata) {
        let stack = &mut self.inventory.slots[slot];
        *stack = Stack { item: item.to_owned(), count: stack.count + count, meta: meta.clone() };
        self.changes.push(SlotChange { slot, item: item.to_owned(), count: count.into(), meta });
    }
}

fn read_serial(stack: &Stack) -> Option<Serial> {
    stack.meta.get(SERIAL_KEY).filter(|_| stack.item == VOUCHER_ITEM)?.parse().ok()
}
