//! The texts of the table: actions, results, and the rules for the help page.

use num_integer::Integer;

use super::round::{Action, HandResult};
use super::rules::BlackjackRules;
use crate::common::Text;
use crate::tr;

pub fn describe_action(action: Action) -> Text {
    match action {
        Action::Hit => tr!("Hit"),
        Action::Stand => tr!("Stand"),
        Action::Double => tr!("Double"),
        Action::Split => tr!("Split"),
        Action::Surrender => tr!("Surrender"),
        Action::Insure => tr!("Insure"),
        Action::DeclineInsurance => tr!("No insurance"),
    }
}

pub fn describe_result(result: HandResult) -> Text {
    match result {
        HandResult::Blackjack => tr!("Blackjack"),
        HandResult::Win => tr!("Win"),
        HandResult::Push => tr!("Push"),
        HandResult::Loss => tr!("Loss"),
        HandResult::Bust => tr!("Bust"),
        HandResult::Surrender => tr!("Surrendered"),
    }
}

pub fn describe_blackjack_pay(rules: &BlackjackRules) -> Text {
    let divisor = rules.blackjack_pays.gcd(&100);
    tr!("Blackjack pays @1:@2.", rules.blackjack_pays / divisor, 100 / divisor)
}

pub fn describe_dealer_rule(rules: &BlackjackRules) -> Text {
    if rules.dealer_hits_soft_17 { tr!("The dealer hits soft 17.") } else { tr!("The dealer stands on all 17s.") }
}

pub fn describe_rules(rules: &BlackjackRules) -> Vec<Text> {
    let can_split = rules.max_hands > 1;
    let paragraphs = [
        vec![
            Some(tr!(
                "Get closer to 21 than the dealer, without going over, to win as much as you bet. A tie (push) returns your bet. Face cards count 10, and an ace 1 or 11 (a soft total). An ace and a ten on the deal are a blackjack."
            )),
            Some(describe_blackjack_pay(rules)),
        ],
        vec![
            Some(tr!("Hit takes a card, and Stand ends your turn. Double doubles your bet for exactly one more card.")),
            rules
                .double_totals
                .as_ref()
                .map(|totals| tr!("You may double only on @1 to @2.", *totals.start(), *totals.end())),
            can_split
                .then(|| tr!("Split plays a pair as two hands, for a second bet, up to @1 hands.", rules.max_hands)),
            (can_split && !rules.double_after_split).then(|| tr!("A split hand cannot be doubled.")),
            (rules.max_hands > 2 && !rules.resplit_aces).then(|| tr!("Aces are split only once.")),
            (can_split && !rules.hit_split_aces).then(|| tr!("Split aces get one card each.")),
            rules.late_surrender.then(|| tr!("Surrender gives up your first two cards for half of your bet.")),
            (rules.insurance_pays > 0).then(|| {
                tr!(
                    "Against an ace, insurance costs half of your bet, and pays @1:1 if the dealer has blackjack.",
                    rules.insurance_pays
                )
            }),
        ],
        vec![
            Some(tr!("Decks: @1.", rules.deck_count)),
            Some(describe_dealer_rule(rules)),
            Some(if rules.dealer_peeks {
                tr!("The dealer checks for blackjack before you play.")
            } else {
                tr!("The dealer's blackjack is shown only after you play, and takes all bets.")
            }),
            Some(tr!("If you leave or your time runs out, your hand stands.")),
        ],
    ];
    paragraphs.into_iter().map(|sentences| Text::join(sentences.into_iter().flatten(), " ")).collect()
}
