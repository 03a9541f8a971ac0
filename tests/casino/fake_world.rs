//! An in-memory [`World`], which answers queries as `lua/world.lua` does.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use minislots::common::Pos;
use minislots::common::time::{SECONDS_PER_DAY, Timestamp};
use minislots::formspec::ClientDisplay;
use minislots::host::{BlockInfo, Inventory, Node, Recipe, SlotChange, Stack, World};

/// Midnight, UTC.
pub const FIRST_DAY: Timestamp = 20_000 * SECONDS_PER_DAY;
/// The one player who has every privilege.
pub const ADMIN: &str = "admin";
/// Small, so that inventories are often full.
pub const SLOT_COUNT: usize = 8;

#[derive(Default)]
pub struct FakeWorld {
    /// Seconds since [`FIRST_DAY`].
    pub clock: Cell<f64>,
    pub settings: RefCell<BTreeMap<String, String>>,
    pub online: RefCell<BTreeMap<String, FakePlayer>>,
    pub nodes: RefCell<BTreeMap<Pos, Node>>,
    /// The registered items besides `note:*` and `coin:*`, with the recipes for each.
    pub game_items: RefCell<BTreeMap<String, Vec<Recipe>>>,
    /// What `initiate_bonus` returns. Without it, the call panics.
    pub bonus: Cell<Option<f64>>,
}

#[derive(Clone, Debug)]
pub struct FakePlayer {
    pub position: [f64; 3],
    pub inventory: Inventory,
}

impl Default for FakePlayer {
    fn default() -> Self {
        let inventory =
            Inventory { slots: vec![Stack::default(); SLOT_COUNT + 1], wield_index: SLOT_COUNT, stamp: String::new() };
        Self { position: [0.0, 0.5, 0.0], inventory }
    }
}

impl FakePlayer {
    /// Panics on a `change` that `lua/inventories.lua` would apply to the wrong item or count.
    pub fn change(&mut self, change: &SlotChange) {
        let stack = &mut self.inventory.slots[change.slot];
        if stack.count == 0 {
            *stack = Stack { item: change.item.clone(), count: 0, meta: change.meta.clone() };
        }
        assert_eq!(stack.item, change.item, "the slot holds a different item");
        stack.count =
            u32::try_from(i64::from(stack.count) + change.count).expect("the resulting count is not negative");
        if stack.count == 0 {
            *stack = Stack::default();
        }
    }

    /// Puts a stack into the first empty slot, if there is one.
    pub fn add(&mut self, stack: &Stack) -> bool {
        self.inventory.slots[1..].iter_mut().find(|slot| slot.count == 0).map(|slot| slot.clone_from(stack)).is_some()
    }

    pub fn empty_cash_slot(&mut self) {
        if self.add(&self.inventory.slots[0].clone()) {
            self.inventory.slots[0] = Stack::default();
        }
    }
}

impl World for FakeWorld {
    fn get_setting(&self, name: &str) -> Option<String> {
        self.settings.borrow().get(name).cloned()
    }

    fn get_time(&self) -> Timestamp {
        FIRST_DAY + self.clock.get() as Timestamp
    }

    fn get_position(&self, player: &str) -> Option<[f64; 3]> {
        self.online.borrow().get(player).map(|state| state.position)
    }

    fn get_inventory(&self, player: &str) -> Option<Inventory> {
        self.online.borrow().get(player).map(|state| state.inventory.clone())
    }

    fn get_client_display(&self, _: &str) -> ClientDisplay {
        ClientDisplay::default()
    }

    fn has_privilege(&self, player: &str, privilege: &str) -> bool {
        player == ADMIN || privilege == "interact"
    }

    fn has_account(&self, player: &str) -> bool {
        self.online.borrow().contains_key(player)
    }

    fn get_node(&self, pos: Pos) -> Option<Node> {
        Some(self.nodes.borrow().get(&pos).cloned().unwrap_or(Node { name: "air".into(), ..Node::default() }))
    }

    fn load_node(&self, pos: Pos) -> Option<Node> {
        self.get_node(pos)
    }

    fn get_registration_id(&self, _: &str) -> Option<String> {
        None
    }

    fn resolve_item(&self, name: &str) -> Option<String> {
        let is_test_item = ["note:", "coin:", "minislots:"].iter().any(|prefix| name.starts_with(prefix));
        (is_test_item || self.game_items.borrow().contains_key(name)).then(|| name.to_owned())
    }

    fn get_item_description(&self, _: &str) -> Option<String> {
        None
    }

    fn list_recipes(&self, item: &str) -> Vec<Recipe> {
        self.game_items.borrow().get(item).cloned().unwrap_or_default()
    }

    fn create_sandboxed_file(&self, path: &std::path::Path) {
        std::fs::write(path, "").unwrap();
    }

    fn find_foreign_nodes(&self, _: &[Pos]) -> Vec<usize> {
        Vec::new()
    }

    fn has_items(&self, _: &str) -> bool {
        false
    }

    fn find_container(&self, _: &[Pos]) -> Option<Pos> {
        None
    }

    fn get_stack_max(&self, _: &str) -> Option<u32> {
        Some(1000)
    }

    fn call_bonus_callback(&self, _: &str, _: &[Vec<(f64, Option<&str>)>], _: Option<u64>) -> Result<f64, String> {
        Ok(self.bonus.get().expect("the test has set a bonus"))
    }

    fn list_players(&self) -> Vec<(String, [f64; 3])> {
        self.online.borrow().iter().map(|(name, state)| (name.clone(), state.position)).collect()
    }

    fn get_yaw(&self, player: &str) -> Option<f64> {
        self.get_position(player).map(|_| 0.0)
    }

    fn has_line_of_sight(&self, _: &str, _: [f64; 3]) -> bool {
        true
    }

    fn find_block(&self, name: &str) -> Option<BlockInfo> {
        let (name, description) = (name.to_owned(), name.to_owned());
        name.starts_with("minislots:").then_some(BlockInfo {
            name,
            description,
            texture: "block.png".into(),
            is_falling: false,
            is_liquid: false,
            has_replica: true,
        })
    }

    fn check_protection(&self, positions: &[Pos], _: &str) -> Result<usize, Pos> {
        Ok(positions.len())
    }

    fn take_snapshots(&self, positions: &[Pos]) -> Option<Vec<String>> {
        Some(vec![String::new(); positions.len()])
    }
}
