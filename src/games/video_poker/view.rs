//! The screen: the paytable with the current hand lit, and five cards.

use super::paytable::Paytable;
use super::ranking::{HAND_SIZE, HandRank};
use super::state::{HandState, PokerSession};
use crate::common::cards::Card;
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::formspec::{Form, Rect, StyledText};
use crate::placement::cards::theme::{
    BUTTON_ROW, ButtonStyle, CARD_ASPECT, CARD_BACK_TEXTURE, draw_button, draw_flipping_card, get_face_texture,
};
use crate::placement::cards::{MainScreen, PlayerRole};
use crate::tr;

pub const DRAW_BUTTON: &str = "draw";
pub const HINT_BUTTON: &str = "hint";
pub const HOLD_BUTTONS: [&str; HAND_SIZE] = ["hold_1", "hold_2", "hold_3", "hold_4", "hold_5"];

const PAYTABLE_ROWS: usize = 5;
const CARD_WIDTH: f64 = 2.8;
const CARD_PITCH: f64 = 3.3;
const HIGHLIGHT_COLOR: &str = "#ffd75eff";
const HIGHLIGHTED_TEXT_COLOR: &str = "#15131c";

fn describe_rank(rank: HandRank) -> Text {
    match rank {
        HandRank::RoyalFlush => tr!("Royal flush"),
        HandRank::FourDeuces => tr!("Four deuces"),
        HandRank::WildRoyalFlush => tr!("Wild royal flush"),
        HandRank::FiveOfAKind => tr!("Five of a kind"),
        HandRank::StraightFlush => tr!("Straight flush"),
        HandRank::FourOfAKind => tr!("Four of a kind"),
        HandRank::FullHouse => tr!("Full house"),
        HandRank::Flush => tr!("Flush"),
        HandRank::Straight => tr!("Straight"),
        HandRank::ThreeOfAKind => tr!("Three of a kind"),
        HandRank::TwoPair => tr!("Two pair"),
        HandRank::JacksOrBetter => tr!("Jacks or better"),
        HandRank::Nothing => tr!("No win"),
    }
}

pub fn describe_rules(paytable: &Paytable) -> Vec<Text> {
    vec![
        tr!(
            "You get five cards. Click the ones that you want to hold, and Draw replaces the others. The paytable shows what the final hand pays, your bet included."
        ),
        tr!(
            "A straight is five ranks in a row, a flush five cards of one suit, and a full house three of a kind with a pair. A royal flush is 10 to ace in one suit."
        ),
        if paytable.has_wild_deuces {
            tr!("Every 2 is wild: it counts as the card that makes the highest hand.")
        } else {
            tr!("Jacks or better is a pair of jacks, queens, kings or aces.")
        },
        tr!("If you leave before the draw, your hand is drawn to the best hold, and paid."),
    ]
}

pub fn draw_header(form: &mut Form, title: Text, rtp: f64) {
    form.add_label(Rect::new(0.5, 0.15, 10.0, 0.75), StyledText::new_heading(title, 0.65));
    form.add_centered_label(
        Rect::new(12.6, 0.15, 5.0, 0.75),
        StyledText::new(tr!("Best play: @1 RTP", format_percent(rtp)), 0.42),
    );
}

fn draw_paytable(form: &mut Form, paytable: &Paytable, bet: Money, current_rank: Option<HandRank>) {
    form.add_box(Rect::new(0.4, 0.95, 17.2, 3.05), "#00000090");
    for (index, rank) in paytable.list_paying_ranks().into_iter().enumerate() {
        let row = Rect::new(
            0.5 + 8.6 * (index / PAYTABLE_ROWS) as f64,
            1.03 + 0.58 * (index % PAYTABLE_ROWS) as f64,
            8.4,
            0.58,
        );
        let mut name = StyledText::new(describe_rank(rank), 0.46);
        let mut pay = StyledText::new_heading(paytable.compute_payout(rank, bet), 0.46);
        if current_rank == Some(rank) {
            form.add_box(row, HIGHLIGHT_COLOR);
            (name, pay) = (name.with_bold().with_color(HIGHLIGHTED_TEXT_COLOR), pay.with_color(HIGHLIGHTED_TEXT_COLOR));
        }
        form.add_label(Rect { x: row.x + 0.2, w: 4.8, ..row }, name);
        form.add_label(Rect { x: row.x + 5.2, w: 3.1, ..row }, pay);
    }
}

fn get_card_rect(index: usize) -> Rect {
    Rect::new(1.0 + CARD_PITCH * index as f64, 4.8, CARD_WIDTH, CARD_WIDTH * CARD_ASPECT)
}

pub fn draw_game(form: &mut Form, paytable: &Paytable, bet: Money, session: Option<&PokerSession>) -> MainScreen {
    let mut screen = MainScreen { message: Text::default(), role: PlayerRole::Playing, unrevealed_win: Money::ZERO };
    let Some(PokerSession { state, animation_token }) = session else {
        draw_paytable(form, paytable, bet, None);
        (0..HAND_SIZE).for_each(|index| form.add_image(get_card_rect(index), CARD_BACK_TEXTURE));
        return MainScreen { message: tr!("Choose a bet, and press Deal."), role: PlayerRole::Betting, ..screen };
    };
    let (cards, hold) = match state {
        HandState::Dealt { deal, hold, .. } => (&deal.cards, hold),
        HandState::Drawn { cards, hold, .. } => (cards, hold),
    };
    let is_animating = animation_token.is_some();
    draw_paytable(form, paytable, bet, (!is_animating).then(|| HandRank::from_cards(cards, paytable.has_wild_deuces)));
    for (index, &card) in cards.iter().enumerate() {
        let (rect, texture) = (get_card_rect(index), get_face_texture(card));
        let tag = Rect { y: rect.y - 0.62, h: 0.6, ..rect };
        match state {
            HandState::Dealt { .. } if hold[index] => {
                form.add_box(Rect::new(rect.x - 0.1, tag.y, rect.w + 0.2, rect.h + 0.72), HIGHLIGHT_COLOR);
                form.add_centered_label(
                    tag,
                    StyledText::new(tr!("HELD"), 0.5).with_bold().with_color(HIGHLIGHTED_TEXT_COLOR),
                );
            }
            _ if paytable.has_wild_deuces && card.get_rank() == Card::TWO && !is_animating => {
                form.add_centered_label(tag, StyledText::new_heading(tr!("WILD"), 0.5));
            }
            _ => {}
        }
        match state {
            _ if is_animating && !hold[index] => {
                form.add_image(rect, CARD_BACK_TEXTURE);
                draw_flipping_card(form, rect, texture, hold[..index].iter().filter(|is_held| !**is_held).count());
            }
            HandState::Dealt { .. } => form.add_button(rect, texture, HOLD_BUTTONS[index], None),
            HandState::Drawn { .. } => form.add_image(rect, texture),
        }
    }
    match state {
        HandState::Dealt { .. } if is_animating => {}
        HandState::Drawn { round, .. } if is_animating => screen.unrevealed_win = round.win - round.owed,
        HandState::Dealt { is_hinted, round, .. } => {
            screen.message = match (is_hinted, hold.contains(&true)) {
                (false, _) => tr!("Click the cards to hold, then press Draw."),
                (true, true) => tr!("This is the best hold."),
                (true, false) => tr!("The best play is to hold nothing."),
            };
            draw_button(form, Rect { w: 3.0, ..BUTTON_ROW }, ButtonStyle::Plain, HINT_BUTTON, tr!("Hint"));
            form.add_centered_label(
                Rect { x: 8.5, w: 5.2, ..BUTTON_ROW },
                StyledText::new_heading(tr!("Bet: @1", round.stake), 0.55),
            );
            draw_button(
                form,
                Rect { x: 13.8, w: 3.8, ..BUTTON_ROW },
                ButtonStyle::Primary,
                DRAW_BUTTON,
                tr!("Draw cards"),
            );
            form.focus = Some(DRAW_BUTTON.to_owned());
        }
        HandState::Drawn { rank, round, .. } => {
            screen.role = PlayerRole::Betting;
            screen.message = match round.win {
                Money::ZERO => tr!("No win"),
                win => tr!("@1 pays @2.", describe_rank(*rank), win).with_color("#ffd75e"),
            };
        }
    }
    screen
}
