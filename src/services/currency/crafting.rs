//! Finds recipes that turn money into more money.
//!
//! The casino exchanges denominations in both directions at no cost, so such a recipe could be repeated without limit.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::registry::Denomination;
use crate::common::Money;
use crate::host::{Recipe, World};

/// The longest chain of recipes that is followed, as from a block through ingots to nuggets.
const MAX_CHAIN_LENGTH: u32 = 3;
/// In Mg. It exceeds the rounding error of a chain, and is less than any real gain.
const TOLERANCE: f64 = 1e-6;

/// Fails if one of `denominations` can be crafted from the others for less than its value.
pub fn check_recipes(denominations: &[Denomination], world: &dyn World) -> Result<(), String> {
    let search = CostSearch { denominations, world };
    for (item, value) in denominations {
        if let Some(cost) = search.find_min_cost(item, MAX_CHAIN_LENGTH)
            && cost.mg < value.as_mg() - TOLERANCE
        {
            return Err(format!(
                "players could multiply money, because {item}, worth {value}, can be crafted from {} worth {}",
                cost.inputs.iter().join(" and "),
                Money::from_number(cost.mg).unwrap_or_default()
            ));
        }
    }
    Ok(())
}

/// The money that crafting one item consumes.
#[derive(Default)]
struct Cost<'a> {
    mg: f64,
    inputs: BTreeSet<&'a str>,
}

struct CostSearch<'a> {
    denominations: &'a [Denomination],
    world: &'a dyn World,
}

impl<'a> CostSearch<'a> {
    /// `None` if no chain of up to `chain_length` recipes makes `item` from money alone.
    fn find_min_cost(&self, item: &str, chain_length: u32) -> Option<Cost<'a>> {
        let remaining_length = chain_length.checked_sub(1)?;
        let recipes = self.world.list_recipes(item);
        let costs = recipes.iter().filter_map(|recipe| self.compute_recipe_cost(recipe, remaining_length));
        costs.min_by(|a, b| a.mg.total_cmp(&b.mg))
    }

    fn compute_recipe_cost(&self, recipe: &Recipe, chain_length: u32) -> Option<Cost<'a>> {
        let mut total = Cost::default();
        for (count, input) in recipe.inputs.iter().sorted().dedup_with_count() {
            let cost = match self.denominations.iter().find(|(item, _)| item == input) {
                Some((item, value)) => Cost { mg: value.as_mg(), inputs: [item.as_str()].into() },
                None => self.find_min_cost(input, chain_length)?,
            };
            total.mg += cost.mg * count as f64 / f64::from(recipe.output_count);
            total.inputs.extend(cost.inputs);
        }
        Some(total).filter(|total| !total.inputs.is_empty())
    }
}
