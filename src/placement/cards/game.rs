//! What a card game implements, and the wrapper that solves it off the server's thread.

use rand::rngs::Xoshiro256PlusPlus;

use super::definition::CardDefinition;
use super::odds::{CardOdds, SimulatedRound};
use crate::common::background::BackgroundValue;

/// The validated rules of one card game.
pub trait CardRules: Clone + Send + Sync + 'static {
    /// Answers a hint by look-up.
    type Strategy: Send + Sync + 'static;

    fn solve_game(&self) -> (CardOdds, Self::Strategy);

    /// Plays one round with the game's own code, following the hints.
    fn play_best_round(&self, strategy: &Self::Strategy, rng: &mut Xoshiro256PlusPlus) -> SimulatedRound;
}

/// A definition with its rules and their solution.
pub struct SolvedGame<Rules: CardRules> {
    pub definition: CardDefinition,
    pub rules: Rules,
    pub solution: BackgroundValue<(CardOdds, Rules::Strategy)>,
}

impl<Rules: CardRules> SolvedGame<Rules> {
    pub fn new(definition: CardDefinition, rules: Rules) -> Self {
        let solver_rules = rules.clone();
        Self { definition, rules, solution: BackgroundValue::new(move || solver_rules.solve_game()) }
    }
}
