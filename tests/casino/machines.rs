//! Small machines with high hit rates, so that a short run covers every kind of round.

use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::mechanics::SlotMachine;

pub const FREE_SPINS: &str =
    "min_bonus = 3\nbonus = { kind = 'free_spins', spins = 2, multiplier = 3, retrigger = true }";
pub const WHEEL: &str = "min_bonus = 3\nbonus = { kind = 'wheel', prizes = [[2, 5], [6, 3], [12, 1]] }";
pub const PICK: &str = "min_bonus = 3\nbonus = { kind = 'pick', prizes = [1, 2, 3, 6], picks = 2 }";
pub const POOL: &str = "progressive = { pool = 'shared', percent = 30, symbol = 'a' }";
pub const CALLBACK: &str = "min_bonus = 3\ninitiate_bonus = true\nbonus_mean = 4.5";

/// One spin in eight shows three bonus symbols.
pub fn create_high_hit_rate_machine(name: &str, features: &str) -> SlotMachine {
    let reels =
        "symbols = ['a', 'bonus', 'a', 'b', 'a', 'b']\nbetbuttons = [1, 2]\nruns = { a = { 3 = 2 }, b = { 3 = 4 } }";
    create_machine(name, &format!("{reels}\n{features}"))
}

/// Each spin loses its 10 Mg.
pub fn create_losing_machine(name: &str, features: &str) -> SlotMachine {
    create_machine(
        name,
        &format!("reels = [['a'], ['b'], ['c']]\nbetbuttons = [10]\nruns = {{ a = {{ 3 = 5 }} }}\n{features}"),
    )
}

/// Each spin of 1 Mg wins 5 Mg.
pub fn create_winning_machine(name: &str, features: &str) -> SlotMachine {
    create_machine(name, &format!("symbols = ['a']\nbetbuttons = [1]\nruns = {{ a = {{ 3 = 5 }} }}\n{features}"))
}

/// Parses `fields` like a Lua table, in which `true` represents a function.
pub fn create_machine(name: &str, fields: &str) -> SlotMachine {
    let table = toml::from_str(&format!("name = '{name}'\nlines = [[0, 0, 0]]\n{fields}")).unwrap();
    MachineDefinition::from_value(&table).and_then(SlotMachine::new).unwrap()
}
