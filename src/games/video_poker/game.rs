//! Video poker as a card game.

use rand::rngs::Xoshiro256PlusPlus;

use super::paytable::Paytable;
use super::ranking::HandRank;
use super::round::Deal;
use super::solver::solve_paytable;
use super::strategy::Strategy;
use crate::placement::cards::{CardOdds, CardRules, PayOdds, SimulatedRound};

impl CardRules for Paytable {
    type Strategy = Strategy;

    fn solve_game(&self) -> (CardOdds, Strategy) {
        let (chances, strategy) = solve_paytable(self);
        let create_pay_odds = |rank: HandRank| {
            let (pay, chance) = (self.pays[rank as usize] as f64 / 100.0, chances[rank as usize]);
            PayOdds { name: rank.into(), pay, chance, rtp: pay * chance }
        };
        let pays: Vec<_> = self.list_paying_ranks().into_iter().map(create_pay_odds).collect();
        let compute_moment = |power| pays.iter().map(|entry| entry.chance * entry.pay.powi(power)).sum::<f64>();
        let odds = CardOdds {
            rtp: compute_moment(1),
            hit_frequency: Some(compute_moment(0)),
            std_dev: Some((compute_moment(2) - compute_moment(1).powi(2)).sqrt()),
            max_payout: self.compute_max_payout(SimulatedRound::BET).as_mg(),
            pays,
            ..CardOdds::default()
        };
        (odds, strategy)
    }

    fn play_best_round(&self, strategy: &Strategy, rng: &mut Xoshiro256PlusPlus) -> SimulatedRound {
        let deal = Deal::draw_cards(rng);
        let rank =
            HandRank::from_cards(&deal.get_final_hand(strategy.find_best_hold(&deal.cards)), self.has_wild_deuces);
        SimulatedRound { stake: SimulatedRound::BET, win: self.compute_payout(rank, SimulatedRound::BET) }
    }
}
