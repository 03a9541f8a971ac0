//! Dealing, ranking and paying single hands.

use std::collections::BTreeMap;

use itertools::Itertools;
use minislots::common::Money;
use minislots::common::cards::{Card, Shoe};
use minislots::common::schema::reader::validate_tree;
use minislots::games::blackjack::{Action, BlackjackRules, DealerHand, Seat};
use minislots::games::video_poker::HandRank;
use minislots::placement::cards::CardRules;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

fn parse_cards(text: &str) -> Vec<Card> {
    text.split(' ').map(|card| card.parse().unwrap()).collect()
}

fn read_rules(fields: &Value) -> BlackjackRules {
    validate_tree(fields, |root| Some(BlackjackRules::read_fields(&mut root.read_table()?))).unwrap()
}

fn create_seat(rules: &BlackjackRules, cards: &str, dealer_cards: &str) -> (Seat, DealerHand) {
    let dealer = DealerHand(parse_cards(dealer_cards));
    (Seat::new(rules, Money::from_mg(10), parse_cards(cards).try_into().unwrap(), &dealer), dealer)
}

#[test]
fn a_shoe_deals_each_card_once_for_each_deck() {
    let (mut shoe, mut rng, mut counts) = (Shoe::new(3), StdRng::seed_from_u64(1), BTreeMap::new());
    (0..156).for_each(|_| *counts.entry(shoe.draw_card(&mut rng)).or_insert(0) += 1);
    assert_eq!(counts.into_values().collect_vec(), [3; 52]);
}

#[test]
fn poker_hands_have_their_highest_rank() {
    for (cards, natural_rank, wild_rank) in [
        ("As Ks Qs Js Ts", HandRank::RoyalFlush, HandRank::RoyalFlush),
        ("As Ks 2d Js Ts", HandRank::Nothing, HandRank::WildRoyalFlush),
        ("2s 2c 2d 2h Ts", HandRank::FourOfAKind, HandRank::FourDeuces),
        ("2s 2c 9d 9h 9s", HandRank::FullHouse, HandRank::FiveOfAKind),
        ("Ah 2h 3h 4h 5h", HandRank::StraightFlush, HandRank::StraightFlush),
        ("Qh Kd Ah 2c 3h", HandRank::Nothing, HandRank::Nothing),
        ("4h 4d 9h 9c 2h", HandRank::TwoPair, HandRank::FullHouse),
        ("Jh Jd 9h 4c 3h", HandRank::JacksOrBetter, HandRank::Nothing),
        ("Th Td 9h 4c 2h", HandRank::Nothing, HandRank::ThreeOfAKind),
    ] {
        let hand = parse_cards(cards).try_into().unwrap();
        assert_eq!(
            [false, true].map(|is_wild| HandRank::from_cards(&hand, is_wild)),
            [natural_rank, wild_rank],
            "{cards}"
        );
    }
}

#[test]
fn blackjack_hands_pay_by_the_rules() {
    let rules = read_rules(&json!({"late_surrender": true, "dealer_peeks": false}));
    for (cards, dealer_cards, action, expected_payout) in [
        ("As Kd", "Th 9c", None, 25),
        ("As Kd", "Th Ac", None, 10),
        ("As Kd", "Th 5c 6c", None, 25),
        ("Ts Kd", "Th Qc", Some(Action::Stand), 10),
        ("Ts 2d", "Th 6c 6d", Some(Action::Stand), 20),
        ("Ts 6d", "Th 9c", Some(Action::Surrender), 5),
        ("Ts 6d", "Th Ac", Some(Action::Surrender), 0),
        ("Ts 6d", "Ah Tc", Some(Action::Insure), 15),
        ("Ts 9d", "Ah 7c", Some(Action::Insure), 20),
        ("Ts 9d", "Ah Tc", Some(Action::DeclineInsurance), 0),
    ] {
        let (mut seat, dealer) = create_seat(&rules, cards, dealer_cards);
        if let Some(action) = action {
            assert!(seat.is_allowed(&rules, action));
            seat.apply_action(&rules, action, &mut Shoe::new(6), &mut StdRng::seed_from_u64(1));
        }
        assert_eq!(seat.compute_payout(&rules, &dealer), Money::from_mg(expected_payout), "{cards}, {dealer_cards}");
    }
}

#[test]
fn split_aces_get_one_card_each_and_make_no_blackjack() {
    let (rules, mut rng) = (read_rules(&json!({})), StdRng::seed_from_u64(1));
    for _ in 0..100 {
        let (mut seat, dealer) = create_seat(&rules, "As Ad", "Th 6c Td");
        seat.apply_action(&rules, Action::Split, &mut Shoe::new(6), &mut rng);
        assert_eq!((seat.find_active_hand(&rules), seat.compute_payout(&rules, &dealer)), (None, Money::from_mg(40)));
    }
}

#[test]
fn blackjack_hints_follow_basic_strategy() {
    let rules = read_rules(&json!({"late_surrender": true}));
    let (_, strategy) = rules.solve_game();
    for (cards, upcard, expected) in [
        ("8s 8d", "9h", Action::Split),
        ("Ts Kd", "6h", Action::Stand),
        ("5s 5d", "6h", Action::Double),
        ("As 7d", "9h", Action::Hit),
        ("As 7d", "4h", Action::Double),
        ("Ts 6d", "Kh", Action::Surrender),
        ("Ts 3d", "5h", Action::Stand),
        ("Ts Td", "Ah", Action::DeclineInsurance),
    ] {
        let (seat, dealer) = create_seat(&rules, cards, upcard);
        assert_eq!(strategy.find_best_action(&rules, &seat, dealer.get_upcard()), Some(expected), "{cards}, {upcard}");
    }
}
