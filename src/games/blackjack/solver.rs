//! The expected value of every hand against every upcard, by dynamic programming over compositions.
//!
//! Values are net wins in bets. Where the dealer peeks, they leave out the rounds in which the dealer has blackjack,
//! without rescaling; so the player's draws need no conditional probabilities. Hands that are not split are exact.

use super::compositions::{
    ACE_INDEX, COMPOSITIONS, Composition, TEN_INDEX, VALUE_COUNT, ValueCounts, find_composition, subtract_counts,
};
use super::dealer_odds::{BLACKJACK_INDEX, DealerDistribution, DealerModel};
use super::round::Action;
use super::rules::BlackjackRules;
use super::strategy::{Strategy, UpcardStrategy};

/// In a longer split hand, the effect of the other split cards on the dealer is taken to first order.
const MAX_EXACT_SPLIT_CARDS: i32 = 3;

/// Returns the player's expected net win per first bet, and the strategy that achieves it.
pub fn solve_rules(rules: &BlackjackRules) -> (f64, Strategy) {
    let mut full_shoe = [4 * rules.deck_count as i32; VALUE_COUNT];
    full_shoe[TEN_INDEX] *= 4;
    let mut expected_value = 0.0;
    let strategies = std::array::from_fn(|upcard| {
        let mut shoe = full_shoe;
        shoe[upcard] -= 1;
        let (value, strategy) = UpcardSolver::new(rules, upcard, shoe).solve_deals();
        expected_value += get_probability(&full_shoe, upcard) * value;
        strategy
    });
    (expected_value, Strategy(strategies))
}

fn get_probability(shoe: &ValueCounts, value: usize) -> f64 {
    f64::from(shoe[value]) / f64::from(shoe.iter().sum::<i32>())
}

/// The best action and its value, for each composition.
type Decisions = Vec<(Action, f64)>;

/// The value of one split hand before its second card.
#[derive(Clone, Copy, Default)]
struct SplitHandValues {
    any_card: f64,
    /// Given that the second card does not make a pair again.
    other_card: f64,
}

struct UpcardSolver<'a> {
    rules: &'a BlackjackRules,
    upcard: usize,
    /// Without the upcard.
    shoe: ValueCounts,
    dealer: DealerModel,
    /// For each composition that the player may hold.
    distributions: Vec<DealerDistribution>,
}

impl<'a> UpcardSolver<'a> {
    fn new(rules: &'a BlackjackRules, upcard: usize, shoe: ValueCounts) -> Self {
        let mut dealer = DealerModel::new(rules, upcard);
        let compute_distribution = |hand: &Composition| {
            subtract_counts(&shoe, &hand.counts).map_or([0.0; _], |remaining| dealer.compute_distribution(&remaining))
        };
        let distributions = COMPOSITIONS.iter().map(compute_distribution).collect();
        Self { rules, upcard, shoe, dealer, distributions }
    }

    /// Sums over the player's first two cards.
    fn solve_deals(mut self) -> (f64, UpcardStrategy) {
        let mut decisions = self.solve_hands(None);
        let (mut strategy, mut expected_value) = (UpcardStrategy::default(), 0.0);
        for (first, second) in
            (0..VALUE_COUNT).flat_map(|first| (first..VALUE_COUNT).map(move |second| (first, second)))
        {
            let index = find_composition([first, second]);
            let blackjack_chance = self.distributions[index][BLACKJACK_INDEX];
            let (peeked_loss, unpeeked_loss) =
                if self.rules.dealer_peeks { (blackjack_chance, 0.0) } else { (0.0, blackjack_chance) };
            let decision = &mut decisions[index];
            if self.rules.late_surrender {
                keep_better(decision, Action::Surrender, -0.5 * (1.0 - blackjack_chance) - unpeeked_loss);
            }
            if first == second && self.rules.max_hands > 1 {
                let split_value = self.solve_split(first, decision.1, &mut strategy);
                keep_better(decision, Action::Split, split_value);
            }
            let mut value = if (first, second) == (ACE_INDEX, TEN_INDEX) {
                self.rules.blackjack_pays as f64 / 100.0 * (1.0 - blackjack_chance)
            } else {
                decision.1 - peeked_loss
            };
            let insurance_value = 0.5 * (blackjack_chance * f64::from(self.rules.insurance_pays + 1) - 1.0);
            if self.upcard == ACE_INDEX && insurance_value > 0.0 {
                strategy.insured_hands.push(index);
                value += insurance_value;
            }
            let mut remaining = self.shoe;
            remaining[first] -= 1;
            let order_count = if first == second { 1.0 } else { 2.0 };
            expected_value +=
                order_count * get_probability(&self.shoe, first) * get_probability(&remaining, second) * value;
        }
        strategy.actions = list_actions(&decisions);
        (expected_value, strategy)
    }

    /// Chooses between standing, hitting and doubling. `split` is the value that was split, and the number of hands.
    fn solve_hands(&mut self, split: Option<(usize, usize)>) -> Decisions {
        let (rules, compositions, mut shoe) = (self.rules, &COMPOSITIONS[..], self.shoe);
        let mut correction: DealerDistribution = [0.0; _];
        if let Some((value, hand_count)) = split {
            shoe[value] -= hand_count as i32 - 1;
            let (one_card, mut remaining) = (self.distributions[find_composition([value])], shoe);
            remaining[value] -= 1;
            let all_cards = self.dealer.compute_distribution(&remaining);
            correction = std::array::from_fn(|result| all_cards[result] - one_card[result]);
        }
        let can_hit = split.is_none_or(|(value, _)| rules.allows_hit_after_split(value as u8 + 1));
        let blackjack_value = [(ACE_INDEX, TEN_INDEX), (TEN_INDEX, ACE_INDEX)]
            .into_iter()
            .find_map(|(upcard, hole_card)| (rules.dealer_peeks && upcard == self.upcard).then_some(hole_card));
        let shoe_size: i32 = shoe.iter().sum();
        let (mut decisions, mut stand_values) =
            (vec![(Action::Stand, 0.0); compositions.len()], vec![0.0; compositions.len()]);
        for (index, hand) in compositions.iter().enumerate().rev() {
            let is_reachable =
                split.is_none_or(|(value, _)| hand.counts[value] > 0) && (can_hit || hand.card_count == 2);
            let Some(remaining) = is_reachable.then(|| subtract_counts(&shoe, &hand.counts)).flatten() else {
                continue;
            };
            let distribution = match split {
                None => self.distributions[index],
                Some(_) if hand.card_count <= MAX_EXACT_SPLIT_CARDS => self.dealer.compute_distribution(&remaining),
                Some(_) => std::array::from_fn(|result| self.distributions[index][result] + correction[result]),
            };
            stand_values[index] = compute_stand_value(rules, hand.total.get_points(), &distribution);
            decisions[index].1 = stand_values[index];
            if !can_hit || hand.total.get_points() == 21 {
                continue;
            }
            let (size, mut hit_value, mut one_card_value) = (f64::from(shoe_size - hand.card_count), 0.0, 0.0);
            for value in 0..VALUE_COUNT {
                let (best_value, stand_value) = match hand.children[value] {
                    Some(child) => (decisions[child].1, stand_values[child]),
                    None => {
                        let count =
                            blackjack_value.map_or(0, |hole_card| remaining[hole_card] - i32::from(hole_card == value));
                        let bust_value = f64::from(count) / (size - 1.0) - 1.0;
                        (bust_value, bust_value)
                    }
                };
                hit_value += f64::from(remaining[value]) * best_value;
                one_card_value += f64::from(remaining[value]) * stand_value;
            }
            keep_better(&mut decisions[index], Action::Hit, hit_value / size);
            if hand.card_count == 2 && rules.allows_double(hand.total, split.is_some()) {
                keep_better(&mut decisions[index], Action::Double, 2.0 * one_card_value / size);
            }
        }
        decisions
    }

    /// The value of splitting a pair of `value`. Splitting again is considered only if once beats `unsplit_value`.
    fn solve_split(&mut self, value: usize, unsplit_value: f64, strategy: &mut UpcardStrategy) -> f64 {
        let decisions = self.solve_hands(Some((value, 2)));
        strategy.split_actions[value] = list_actions(&decisions);
        let mut hand_values = vec![self.average_second_card(value, 2, &decisions)];
        let single_split_value = 2.0 * hand_values[0].any_card;
        if single_split_value <= unsplit_value {
            return single_split_value;
        }
        for hand_count in 3..=self.rules.get_max_hands(value as u8 + 1).min(self.shoe[value] as usize) {
            let decisions = self.solve_hands(Some((value, hand_count)));
            hand_values.push(self.average_second_card(value, hand_count, &decisions));
        }
        let resplit_value = self.sum_resplits(value, &hand_values, 2, 0);
        strategy.resplits[value] = resplit_value > single_split_value;
        resplit_value.max(single_split_value)
    }

    fn average_second_card(&self, value: usize, hand_count: usize, decisions: &Decisions) -> SplitHandValues {
        let mut remaining = self.shoe;
        remaining[value] -= hand_count as i32;
        let get_term = |second| get_probability(&remaining, second) * decisions[find_composition([value, second])].1;
        let any_card = (0..VALUE_COUNT).map(get_term).sum();
        SplitHandValues {
            any_card,
            other_card: (any_card - get_term(value)) / (1.0 - get_probability(&remaining, value)),
        }
    }

    /// The value of `hand_count` hands, of which `unpaired_count` have drawn another value, if every pair is split
    /// again. `hand_values` starts at two hands and ends at the limit.
    fn sum_resplits(
        &self,
        value: usize,
        hand_values: &[SplitHandValues],
        hand_count: usize,
        unpaired_count: usize,
    ) -> f64 {
        if unpaired_count == hand_count || hand_count == hand_values.len() + 1 {
            let SplitHandValues { any_card, other_card } = hand_values[hand_count - 2];
            return unpaired_count as f64 * other_card + (hand_count - unpaired_count) as f64 * any_card;
        }
        let size = self.shoe.iter().sum::<i32>() - (hand_count + unpaired_count) as i32;
        let pair_chance = f64::from(self.shoe[value] - hand_count as i32) / f64::from(size);
        pair_chance * self.sum_resplits(value, hand_values, hand_count + 1, unpaired_count)
            + (1.0 - pair_chance) * self.sum_resplits(value, hand_values, hand_count, unpaired_count + 1)
    }
}

fn compute_stand_value(rules: &BlackjackRules, points: u8, distribution: &DealerDistribution) -> f64 {
    // Starts from a win against every result but blackjack.
    let mut value = 1.0 - distribution[BLACKJACK_INDEX] * if rules.dealer_peeks { 1.0 } else { 2.0 };
    for dealer_points in points.max(17)..22 {
        value -= distribution[usize::from(dealer_points) - 17] * if dealer_points == points { 1.0 } else { 2.0 };
    }
    value
}

fn keep_better(decision: &mut (Action, f64), action: Action, value: f64) {
    if value > decision.1 {
        *decision = (action, value);
    }
}

fn list_actions(decisions: &Decisions) -> Vec<Action> {
    decisions.iter().map(|(action, _)| *action).collect()
}
