//! Inventories, as the server sends them.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};

/// A stack of items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub name: String,
    pub count: u32,
    /// Raw values: pass a description through [`crate::strip_escapes`] to read it.
    pub meta: BTreeMap<String, String>,
}

/// A player's inventory or a detached one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    /// The slots of each list.
    pub lists: BTreeMap<String, Vec<Option<Item>>>,
}

/// The source or destination of an inventory action. `index` is zero-based.
#[derive(Clone, Debug)]
pub struct Slot {
    inventory: String,
    list: String,
    index: usize,
}

impl Inventory {
    /// Every stack in every list.
    pub fn iter_items(&self) -> impl Iterator<Item = &Item> {
        self.lists.values().flatten().flatten()
    }

    /// The total count of the item `name` in all lists.
    pub fn count_items(&self, name: &str) -> u32 {
        self.iter_items().filter(|item| item.name == name).map(|item| item.count).sum()
    }

    /// The index and stack of the first slot in the list `main` that holds `name`.
    pub fn find_in_main_list(&self, name: &str) -> Option<(usize, &Item)> {
        let mut slots = self.lists.get("main")?.iter().enumerate();
        slots.find_map(|(index, slot)| slot.as_ref().filter(|item| item.name == name).map(|item| (index, item)))
    }

    /// Applies an incremental update, in which `KeepList` stands for an unchanged list.
    pub(crate) fn apply_update(&mut self, text: &str) -> Result<()> {
        let mut previous_lists = std::mem::take(&mut self.lists);
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["KeepList", name] => self.lists.extend(previous_lists.remove_entry(name)),
                ["List", name, _] => {
                    let slots = lines.by_ref().skip(1).take_while(|line| *line != "EndInventoryList");
                    let slots = slots.map(|line| line.strip_prefix("Item ").map(Item::from_item_string).transpose());
                    self.lists.insert(name.to_owned(), slots.collect::<Result<_>>()?);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Item {
    /// Parses `name [count [wear [metadata]]]`.
    fn from_item_string(text: &str) -> Result<Self> {
        let mut parts = text.splitn(4, ' ');
        let name = parts.next().context("the item string has no name")?.to_owned();
        let count = parts.next().map_or(Ok(1), str::parse)?;
        let quoted: String = parts.nth(1).map_or(Ok(String::new()), serde_json::from_str)?;
        // Before 5.16, the engine escapes each byte of UTF-8 as if it were a character.
        let meta = match text.is_ascii() {
            true => String::from_utf8_lossy(&quoted.chars().map(|char| char as u8).collect::<Vec<_>>()).into_owned(),
            false => quoted,
        };
        let pairs = meta.trim_start_matches('\x01').split('\x03').filter_map(|pair| pair.split_once('\x02'));
        Ok(Self { name, count, meta: pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect() })
    }
}

impl Slot {
    /// A slot of the player's own list `main`.
    pub fn from_main_list(index: usize) -> Self {
        Self::new("current_player", "main", index)
    }

    /// A slot of a detached inventory.
    pub fn from_detached(name: &str, list: &str, index: usize) -> Self {
        Self::new(&format!("detached:{name}"), list, index)
    }

    /// A slot of any inventory, named as in a form's `list[]`: `nodemeta:1,2,3`, for example.
    pub fn new(inventory: &str, list: &str, index: usize) -> Self {
        Self { inventory: inventory.to_owned(), list: list.to_owned(), index }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.inventory, self.list, self.index)
    }
}
