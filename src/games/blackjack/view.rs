//! The table's screen: the dealer at the top, the viewer's hands below, and the other seats at the sides.

use std::cmp::Ordering;

use strum::VariantArray;

use super::round::{Action, HandResult};
use super::rules::{BlackjackRules, MAX_SEATS, Total};
use super::state::{CardMotion, Phase, PlayerSeat, TableRound, TableState, VisibleCard};
use super::words::{describe_action, describe_blackjack_pay, describe_dealer_rule, describe_result};
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::placement::cards::theme::{
    BUTTON_ROW, ButtonStyle, CARD_ASPECT, CARD_BACK_TEXTURE, draw_button, draw_countdown, draw_dealt_card,
    draw_flipping_card, get_index_texture,
};
use crate::placement::cards::{CardOdds, MainScreen, PlayerRole};
use crate::tr;

const DEALER_AREA: Rect = Rect::new(4.9, 0.65, 8.2, 2.95);
const OWN_AREA: Rect = Rect::new(4.7, 4.35, 8.6, 4.25);
const SIDE_AREAS: [Rect; MAX_SEATS - 1] = [
    Rect::new(0.3, 0.3, 4.2, 4.05),
    Rect::new(0.3, 4.5, 4.2, 4.05),
    Rect::new(13.5, 4.5, 4.2, 4.05),
    Rect::new(13.5, 0.3, 4.2, 4.05),
];
const LABEL_HEIGHT: f64 = 0.6;
/// A dealt card moves in the space to its right, which must be inside the form.
const MAX_DEAL_RIGHT: f64 = 17.9;

const NEUTRAL_COLOR: &str = "#15131cff";
const ACTIVE_COLOR: &str = "#2a62c9ff";
const WIN_COLOR: &str = "#b8860bff";
const LOSS_COLOR: &str = "#9c1626ff";

/// Draws overlapping cards in `area`, above a badge with a text and a color.
fn draw_hand(form: &mut Form, area: Rect, cards: &[VisibleCard], badge: Option<(Text, &'static str)>) {
    // Space is kept for two cards from the start, so that the first does not move.
    let overlap_count = cards.len().max(2) as f64 - 1.0;
    let width = ((area.h - LABEL_HEIGHT - 0.08) / CARD_ASPECT).min(area.w / (1.0 + 0.48 * overlap_count));
    let step = ((area.w - width) / overlap_count).min(width * 0.75);
    let (left, top) = (
        area.x + (area.w - width - step * overlap_count) / 2.0,
        area.get_bottom() - LABEL_HEIGHT - 0.08 - width * CARD_ASPECT,
    );
    for (index, card) in cards.iter().enumerate() {
        let rect = Rect::new(left + step * index as f64, top, width, width * CARD_ASPECT);
        let texture = card.face.map_or(CARD_BACK_TEXTURE.into(), get_index_texture);
        match card.motion {
            CardMotion::None => form.add_image(rect, texture),
            CardMotion::Deal if rect.get_right() + width < MAX_DEAL_RIGHT => draw_dealt_card(form, rect, texture),
            CardMotion::Deal | CardMotion::Flip => {
                form.add_image(rect, CARD_BACK_TEXTURE);
                draw_flipping_card(form, rect, texture, 0);
            }
        }
    }
    if let Some((text, color)) = badge {
        let text = StyledText::new(text, 0.48).with_bold();
        let row = Rect { y: area.get_bottom() - LABEL_HEIGHT, h: LABEL_HEIGHT, ..area };
        let rect = row.resize_centered((text.estimate_max_width() + 0.5).min(area.w), LABEL_HEIGHT);
        form.add_box(rect, color);
        form.add_centered_label(rect, text);
    }
}

/// The total of the cards that are face up and at rest; `None` if there are none.
fn sum_visible_cards(cards: &[VisibleCard]) -> Option<Total> {
    let faces: Vec<_> =
        cards.iter().filter(|card| card.motion == CardMotion::None).filter_map(|card| card.face).collect();
    (!faces.is_empty()).then(|| Total::from_cards(&faces))
}

pub struct TableView<'a> {
    pub state: &'a TableState,
    pub rules: &'a BlackjackRules,
    pub player: &'a str,
}

impl TableView<'_> {
    pub fn draw_screen(&self, form: &mut Form, odds: &CardOdds, now: f64) -> MainScreen {
        let (state, round) = (self.state, self.state.round.as_ref());
        let own_seat = round.and_then(|round| Some((round, round.find_seat(self.player)?)));
        match round {
            Some(round) => draw_dealer(form, round),
            None => {
                let card_back = VisibleCard { face: None, motion: CardMotion::None };
                if state.count_bets() == 0 {
                    draw_hand(
                        form,
                        OWN_AREA.resize_centered(OWN_AREA.w, 3.5).translate_by(0.0, 0.4),
                        &[card_back; 2],
                        None,
                    );
                }
                let lines = [
                    describe_blackjack_pay(self.rules),
                    describe_dealer_rule(self.rules),
                    tr!("Best play: @1 RTP", format_percent(odds.rtp)),
                ];
                for (index, line) in lines.into_iter().enumerate() {
                    let rect = Rect { y: 0.7 + 0.9 * index as f64, h: 0.8, ..DEALER_AREA };
                    form.add_centered_label(
                        rect,
                        if index == 0 { StyledText::new_heading(line, 0.68) } else { StyledText::new(line, 0.5) },
                    );
                }
            }
        }
        let center_index = state.find_bet(self.player).or(own_seat.map(|(_, index)| index)).unwrap_or(MAX_SEATS / 2);
        self.draw_seat(form, OWN_AREA, center_index);
        (0..MAX_SEATS)
            .filter(|index| *index != center_index)
            .zip(SIDE_AREAS)
            .for_each(|(index, area)| self.draw_seat(form, area, index));
        if let Some(deadline) = state.deadline {
            draw_countdown(form, deadline - now);
        }

        let own_seat = own_seat.and_then(|(round, index)| Some((index, round.seats[index].as_ref()?)));
        let settlement = own_seat.and_then(|(_, seat)| seat.settlement.as_ref());
        let mut screen =
            MainScreen { message: Text::default(), role: PlayerRole::Playing, unrevealed_win: Money::ZERO };
        screen.message = match (round.map_or(Phase::Finished, |round| round.phase), own_seat) {
            (Phase::Finished, _) if state.find_bet(self.player).is_some() => {
                tr!("Waiting for the other players to bet.")
            }
            (Phase::Finished, _) => {
                screen.role = PlayerRole::Betting;
                let result = settlement.map(|round| match round.win.cmp(&round.stake) {
                    Ordering::Greater => tr!("You win @1.", round.win - round.stake).with_color(GOLD),
                    Ordering::Equal => tr!("You get your stake back."),
                    Ordering::Less => tr!("You lose @1.", round.stake - round.win),
                });
                let prompt = match state.deadline {
                    Some(_) => Some(tr!("Press Deal now to join the next round.")),
                    None => result.is_none().then(|| tr!("Choose a bet, and press Deal.")),
                };
                Text::join(result.into_iter().chain(prompt), " ")
            }
            (_, None) => {
                screen.role = PlayerRole::Watching;
                tr!("You can join the next round.")
            }
            (Phase::Insurance, Some((_, seat))) if seat.seat.is_offered_insurance => {
                let cost = seat.seat.get_added_stake(Action::Insure);
                self.draw_actions(form, seat)
                    .unwrap_or_else(|| tr!("Insure against the dealer's blackjack for @1?", cost))
            }
            (Phase::Turn(active), Some((index, seat))) if active == index => {
                self.draw_actions(form, seat).unwrap_or_else(|| tr!("Your turn."))
            }
            (Phase::Insurance | Phase::Turn(_), _) => tr!("Waiting for the other players."),
            _ => {
                screen.unrevealed_win = settlement.map_or(Money::ZERO, |round| round.win - round.owed);
                Text::default()
            }
        };
        screen
    }

    /// Each action has a fixed position, so that no other takes its place under the pointer. Returns the hint, if any.
    fn draw_actions(&self, form: &mut Form, PlayerSeat { seat, hint, .. }: &PlayerSeat) -> Option<Text> {
        for &action in Action::VARIANTS.iter().filter(|action| seat.is_allowed(self.rules, **action)) {
            let (x, w, style) = match action {
                Action::Surrender => (2.7, 3.1, ButtonStyle::Plain),
                Action::Split => (5.95, 2.7, ButtonStyle::Plain),
                Action::Double => (8.8, 2.8, ButtonStyle::Plain),
                Action::Hit => (11.75, 2.85, ButtonStyle::Primary),
                Action::Stand => (14.75, 2.85, ButtonStyle::Primary),
                Action::Insure => (4.7, 4.2, ButtonStyle::Plain),
                Action::DeclineInsurance => (9.1, 4.2, ButtonStyle::Primary),
            };
            let style = if *hint == Some(action) { ButtonStyle::Hinted } else { style };
            draw_button(form, Rect { x, w, ..BUTTON_ROW }, style, action, describe_action(action));
        }
        draw_button(form, Rect { w: 2.15, ..BUTTON_ROW }, ButtonStyle::Plain, "hint", tr!("Hint"));
        form.focus = Some(hint.map_or("hint".to_owned(), |action| action.to_string()));
        hint.map(|action| tr!("Best play: @1", describe_action(action)))
    }

    fn draw_seat(&self, form: &mut Form, area: Rect, index: usize) {
        let played_seat = self.state.round.as_ref().and_then(|round| Some((round, round.seats[index].as_ref()?)));
        let Some(bet) = self.state.bets[index].as_ref().or(played_seat.map(|(_, seat)| &seat.round)) else { return };
        let is_active = played_seat.is_some_and(|(round, _)| round.phase == Phase::Turn(index));
        if area != OWN_AREA {
            form.add_box(area, if is_active { "#ffd75e40" } else { "#00000040" });
        }
        let heading = Text::join([Text::from(&bet.player), bet.stake.into()], ": ");
        let heading = StyledText::new(heading, 0.44).with_bold().with_color(if is_active { GOLD } else { "#fff" });
        form.add_centered_label(Rect { h: LABEL_HEIGHT, ..area }, heading);
        let area = Rect::new(area.x + 0.08, area.y + LABEL_HEIGHT, area.w - 0.16, area.h - LABEL_HEIGHT - 0.1);
        let Some((round, PlayerSeat { seat, .. })) = played_seat.filter(|_| self.state.bets[index].is_none()) else {
            return form.add_image(area.resize_centered(1.5, 1.5), "minislots_cards_chips.png^[sheet:6x1:1,0");
        };
        let hand_count = seat.hands.len();
        let column_count = if area.w > 2.0 * area.h { hand_count } else { hand_count.min(2) };
        let (w, h) = (area.w / column_count as f64, area.h / hand_count.div_ceil(column_count) as f64);
        for (hand_index, hand) in seat.hands.iter().enumerate() {
            let cards = round.list_hand_cards(index, seat, hand_index);
            let badge = sum_visible_cards(&cards).map(|total| {
                let is_active = is_active && seat.find_active_hand(self.rules) == Some(hand_index);
                let result = match round.phase {
                    Phase::Finished => Some(seat.get_result(hand, &round.dealer)),
                    _ if total.is_bust() => Some(HandResult::Bust),
                    _ if hand.is_surrendered => Some(HandResult::Surrender),
                    _ => (seat.is_blackjack() && total.get_points() == 21).then_some(HandResult::Blackjack),
                };
                let color = match result {
                    Some(HandResult::Blackjack | HandResult::Win) => WIN_COLOR,
                    Some(HandResult::Loss | HandResult::Bust | HandResult::Surrender) => LOSS_COLOR,
                    _ if is_active => ACTIVE_COLOR,
                    _ => NEUTRAL_COLOR,
                };
                (describe_total(total, is_active, result), color)
            });
            let cell = Rect::new(
                area.x + w * (hand_index % column_count) as f64,
                area.y + h * (hand_index / column_count) as f64,
                w,
                h,
            );
            draw_hand(form, cell.resize_centered(w - 0.12, h - 0.04), &cards, badge);
        }
    }
}

fn describe_total(total: Total, shows_soft: bool, result: Option<HandResult>) -> Text {
    match result {
        Some(result @ (HandResult::Blackjack | HandResult::Surrender)) => describe_result(result),
        Some(result) => Text::join([total.get_points().into(), describe_result(result)], " "),
        None if shows_soft && total.is_soft() => tr!("Soft @1", total.get_points()),
        None => total.get_points().into(),
    }
}

fn draw_dealer(form: &mut Form, round: &TableRound) {
    let cards = round.list_dealer_cards();
    let badge = sum_visible_cards(&cards).map(|total| {
        let is_blackjack = cards.len() == 2 && total.get_points() == 21;
        let result = is_blackjack.then_some(HandResult::Blackjack).or(total.is_bust().then_some(HandResult::Bust));
        (tr!("Dealer: @1", describe_total(total, false, result)), NEUTRAL_COLOR)
    });
    draw_hand(form, DEALER_AREA, &cards, badge);
}
