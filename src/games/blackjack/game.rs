//! Blackjack as a card game.

use rand::rngs::Xoshiro256PlusPlus;

use super::round::{DealerHand, Seat};
use super::rules::{BlackjackRules, MAX_SEATS, MIN_SHARED_DECKS, MIN_SHARED_EDGE};
use super::solver::solve_rules;
use super::strategy::Strategy;
use crate::common::cards::Shoe;
use crate::common::text::format_percent;
use crate::placement::cards::{CardOdds, CardRules, SimulatedRound};

impl CardRules for BlackjackRules {
    type Strategy = Strategy;

    fn solve_game(&self) -> (CardOdds, Strategy) {
        let (expected_value, strategy) = solve_rules(self);
        let allows_sharing = self.deck_count >= MIN_SHARED_DECKS && -expected_value >= MIN_SHARED_EDGE;
        let describe_conflict = |seat_count| {
            let (edge, min_edge) = (format_percent(-expected_value), format_percent(MIN_SHARED_EDGE));
            format!("{seat_count} seats need a house edge of at least {min_edge}, not {edge}. Set seats = 1")
        };
        let doubled_hands = if self.double_after_split { self.max_hands } else { 1 };
        let odds = CardOdds {
            rtp: 1.0 + expected_value,
            max_payout: 2.0 * self.max_hands.max(2 * doubled_hands) as f64,
            seats: Some(if allows_sharing { self.seat_count.unwrap_or(MAX_SEATS) } else { 1 }),
            seat_conflict: self.seat_count.filter(|count| *count > 1 && !allows_sharing).map(describe_conflict),
            ..CardOdds::default()
        };
        (odds, strategy)
    }

    fn play_best_round(&self, strategy: &Strategy, rng: &mut Xoshiro256PlusPlus) -> SimulatedRound {
        let mut shoe = Shoe::new(self.deck_count);
        let dealer = DealerHand::draw_cards(self, &mut shoe, rng);
        let mut seat = Seat::new(self, SimulatedRound::BET, [shoe.draw_card(rng), shoe.draw_card(rng)], &dealer);
        while (seat.is_offered_insurance || !(self.dealer_peeks && dealer.is_blackjack()))
            && let Some(action) = strategy.find_best_action(self, &seat, dealer.get_upcard())
        {
            debug_assert!(seat.is_allowed(self, action));
            seat.apply_action(self, action, &mut shoe, rng);
        }
        SimulatedRound { stake: seat.get_total_stake(), win: seat.compute_payout(self, &dealer) }
    }
}
