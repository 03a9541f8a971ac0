//! The life cycle of a table's round: bets, the deal, turns, and the settlement.
//!
//! A client loses a click if its form is replaced, so a form that awaits one is sent only when the phase changes. All
//! seats are settled together, because a payout would reveal the dealer's hand to those who still decide.

use std::collections::BTreeSet;

use serde::Serialize;

use super::round::{Action, DealerHand, Hand, Seat};
use super::rules::{BlackjackRules, MAX_SEATS};
use super::state::{DEAL_STEP_COUNT, Phase, PlayerSeat, TableRound, TableState};
use super::{felt, view, words};
use crate::common::cards::{Card, Shoe};
use crate::common::{Money, Text};
use crate::formspec::Form;
use crate::host::Effect;
use crate::placement::cards::{CardPlay, CardSite, MainScreen};
use crate::services::{BetLimits, CasinoContext, RequestResult, RoundResult, RoundService};
use crate::tr;

const DEAL_STEP_SECONDS: f64 = 0.32;
const REVEAL_STEP_SECONDS: f64 = 0.7;
/// How long the first bet waits for the other viewers, and for only those who did not play the last round.
const BETTING_SECONDS: f64 = 10.0;
const IDLE_BETTING_SECONDS: f64 = 3.0;
/// The delay before a step that the ledger refused is tried again.
const RETRY_SECONDS: f64 = 1.0;
/// The order in which seats are filled.
const SEAT_ORDER: [usize; MAX_SEATS] = [2, 1, 3, 0, 4];

#[derive(Serialize)]
struct RoundDetail<'a> {
    hands: &'a [Hand],
    dealer: &'a [Card],
    insured: bool,
}

#[derive(Default)]
pub struct BlackjackTable {
    state: TableState,
    timer_token: Option<u64>,
    /// The viewers who did not bet on the last round, or let their turn time out.
    idle_players: BTreeSet<String>,
}

type Site = CardSite<BlackjackTable>;

impl BlackjackTable {
    fn start_timer(&mut self, context: &mut CasinoContext, site: &Site, seconds: f64) {
        self.timer_token = site.viewers.keys().next().map(|player| site.start_timer(context, player, seconds));
    }

    fn start_countdown(&mut self, context: &mut CasinoContext, site: &Site, seconds: f64) {
        self.state.deadline = Some(context.host.now + seconds);
        self.start_timer(context, site, seconds);
    }

    /// Deals if no viewer can still bet, and otherwise limits the wait for them.
    fn update_betting(&mut self, context: &mut CasinoContext, site: &mut Site) -> RequestResult {
        let awaited: Vec<_> = site.viewers.keys().filter(|player| self.state.find_bet(player).is_none()).collect();
        let seconds = if awaited.iter().all(|player| self.idle_players.contains(*player)) {
            IDLE_BETTING_SECONDS
        } else {
            BETTING_SECONDS
        };
        if self.state.count_bets() == 0 || site.viewers.is_empty() {
            (self.state.deadline, self.timer_token) = (None, None);
        } else if awaited.is_empty() || Some(self.state.count_bets()) == site.get_odds().seats {
            return self.deal_cards(context, site);
        } else if self.state.deadline.is_none_or(|deadline| deadline > context.host.now + seconds) {
            self.start_countdown(context, site, seconds);
            site.refresh_all_forms();
        }
        self.state.bets.iter().flatten().for_each(|bet| site.refresh_form(&bet.player));
        Ok(())
    }

    fn deal_cards(&mut self, context: &mut CasinoContext, site: &mut Site) -> RequestResult {
        let (rules, rng) = (&site.game.rules, &mut context.outcome_rng);
        let mut shoe = Shoe::new(rules.deck_count);
        let dealer = DealerHand::draw_cards(rules, &mut shoe, rng);
        let seats = self.state.bets.clone().map(|bet| {
            let round = bet?;
            let seat = Seat::new(rules, round.stake, [shoe.draw_card(rng), shoe.draw_card(rng)], &dealer);
            Some(PlayerSeat { seat, round, settlement: None, hint: None })
        });
        RoundService::new(context).run_atomically(|rounds| {
            let mut occupied_seats = seats.iter().flatten();
            occupied_seats.try_for_each(|PlayerSeat { seat, round, .. }| {
                rounds.set_interrupted_win(round, seat.compute_payout(rules, &dealer))
            })
        })?;
        self.idle_players =
            site.viewers.keys().filter(|player| self.state.find_bet(player).is_none()).cloned().collect();
        let phase = Phase::Dealing(1);
        self.state = TableState { round: Some(TableRound { shoe, dealer, seats, phase }), ..TableState::default() };
        context.host.emit(Effect::SetTableCards { pos: site.cabinet.site.pos, cards: Vec::new() });
        self.enter_phase(context, site, phase);
        Ok(())
    }

    /// Shows `phase` to everyone, and starts its timer.
    fn enter_phase(&mut self, context: &mut CasinoContext, site: &mut Site, phase: Phase) {
        let Some(round) = &mut self.state.round else { return };
        let (pos, is_shared) = (site.cabinet.site.pos, site.viewers.len() > 1 || round.iter_seats().count() > 1);
        (round.phase, self.state.deadline, self.timer_token) = (phase, None, None);
        let cards = if site.viewers.is_empty() { Vec::new() } else { felt::lay_out_cards(round) };
        context.host.emit(Effect::SetTableCards { pos, cards });
        site.refresh_all_forms();
        match phase {
            Phase::Dealing(_) | Phase::Drawing { .. } | Phase::Revealing(_) => {
                context.host.play_sound_at(pos, "card");
                let seconds =
                    if matches!(phase, Phase::Revealing(_)) { REVEAL_STEP_SECONDS } else { DEAL_STEP_SECONDS };
                self.start_timer(context, site, seconds);
            }
            Phase::Insurance | Phase::Turn(_) if is_shared => {
                self.start_countdown(context, site, site.game.rules.turn_seconds)
            }
            Phase::Insurance | Phase::Turn(_) => {}
            Phase::Finished => {
                round
                    .iter_seats()
                    .flat_map(|(_, seat)| &seat.settlement)
                    .for_each(|settled| site.publish_result(context, settled));
            }
        }
    }

    /// Goes on to the next decision or, if there is none, settles the round.
    fn advance_round(&mut self, context: &mut CasinoContext, site: &mut Site) -> RequestResult {
        let (Some(round), rules) = (&mut self.state.round, &site.game.rules) else { return Ok(()) };
        let is_peeked_blackjack = rules.dealer_peeks && round.dealer.is_blackjack();
        let active_seat = round.iter_seats().find(|(_, seat)| seat.seat.find_active_hand(rules).is_some());
        let phase = match active_seat {
            _ if round.iter_seats().any(|(_, seat)| seat.seat.is_offered_insurance) => Phase::Insurance,
            Some((index, _)) if !is_peeked_blackjack => Phase::Turn(index),
            _ => settle_round(context, rules, round).map(|()| Phase::Revealing(2))?,
        };
        // Another seat's insurance, or another player's departure, leaves a decision's form and countdown as they are.
        if phase != round.phase {
            self.enter_phase(context, site, phase);
        }
        Ok(())
    }

    fn run_timed_step(&mut self, context: &mut CasinoContext, site: &mut Site) -> RequestResult {
        let Some(round) = self.state.round.as_mut().filter(|round| round.phase != Phase::Finished) else {
            return self.deal_cards(context, site);
        };
        match round.phase {
            Phase::Dealing(step) if step < DEAL_STEP_COUNT => self.enter_phase(context, site, Phase::Dealing(step + 1)),
            Phase::Revealing(count) => {
                let has_more_cards = count < round.count_final_dealer_cards();
                self.enter_phase(
                    context,
                    site,
                    if has_more_cards { Phase::Revealing(count + 1) } else { Phase::Finished },
                );
            }
            phase => {
                for (index, seat) in
                    round.seats.iter_mut().enumerate().filter_map(|(index, seat)| Some((index, seat.as_mut()?)))
                {
                    if phase == Phase::Turn(index) || phase == Phase::Insurance && seat.seat.is_offered_insurance {
                        seat.seat.stand_all_hands();
                        self.idle_players.insert(seat.round.player.clone());
                        context.host.send_chat(&seat.round.player, tr!("Your time ran out, so your hand stands."));
                    }
                }
                self.advance_round(context, site)?;
            }
        }
        Ok(())
    }
}

/// Pays every seat, or none.
fn settle_round(context: &mut CasinoContext, rules: &BlackjackRules, round: &mut TableRound) -> RequestResult {
    let dealer = &round.dealer.0[..round.count_final_dealer_cards()];
    let settlements: Vec<_> = RoundService::new(context).run_atomically(|rounds| {
        let settle_seat = |(_, PlayerSeat { seat, round: open_round, .. }): (usize, &PlayerSeat)| {
            let detail = RoundDetail { hands: &seat.hands, dealer, insured: seat.insurance > Money::ZERO };
            rounds.settle_round(open_round, &RoundResult::new(seat.compute_payout(rules, &round.dealer), detail))
        };
        round.iter_seats().map(settle_seat).collect()
    })?;
    round.seats.iter_mut().flatten().zip(settlements).for_each(|(seat, settled)| seat.settlement = Some(settled));
    Ok(())
}

/// Takes any further stake before a card is drawn, and changes the round only once the ledger has the new result.
fn apply_action(
    context: &mut CasinoContext,
    rules: &BlackjackRules,
    round: &mut TableRound,
    index: usize,
    action: Action,
) -> RequestResult {
    let Some(PlayerSeat { seat, round: open_round, hint, .. }) = &mut round.seats[index] else { return Ok(()) };
    let (mut new_seat, mut new_shoe, added_stake) = (seat.clone(), round.shoe.clone(), seat.get_added_stake(action));
    let mut play_action = |rng: &mut _| {
        new_seat.apply_action(rules, action, &mut new_shoe, rng);
        new_seat.compute_payout(rules, &round.dealer)
    };
    if added_stake == Money::ZERO {
        let win = play_action(&mut context.outcome_rng);
        RoundService::new(context).set_interrupted_win(open_round, win)?;
    } else {
        let max_net_win = match action {
            Action::Insure => added_stake * rules.insurance_pays,
            _ => seat.get_total_stake() - seat.insurance + added_stake,
        };
        let required_funds = (max_net_win - open_round.reserved_funds).max(Money::ZERO);
        let limits = BetLimits { required_funds, ..BetLimits::default() };
        RoundService::new(context)
            .add_stake_and_draw(open_round, added_stake, &limits, |rng| Some(play_action(rng)))?;
    }
    (*seat, round.shoe, *hint) = (new_seat, new_shoe, None);
    Ok(())
}

impl CardPlay for BlackjackTable {
    type Rules = BlackjackRules;

    const BACKGROUND_TEXTURE: &str = "minislots_cards_felt.png";
    const IS_TABLE: bool = true;

    fn get_node_texture(_: &BlackjackRules) -> &'static str {
        "minislots_blackjack_cabinet_graphics.png"
    }

    fn describe_rules(rules: &BlackjackRules) -> Vec<Text> {
        words::describe_rules(rules)
    }

    fn compute_required_funds(rules: &BlackjackRules, bet: Money) -> Money {
        bet.multiply_by_fraction(rules.blackjack_pays, 100)
    }

    fn place_bet(&mut self, context: &mut CasinoContext, site: &mut Site, player: &str) -> RequestResult {
        if !self.state.is_taking_bets() || self.state.find_bet(player).is_some() {
            return Ok(());
        }
        // A player keeps their seat, and takes that of another from the last round only if no other is free.
        let get_last_player =
            |index: usize| self.state.round.as_ref()?.seats[index].as_ref().map(|seat| &seat.round.player);
        let free_seats = SEAT_ORDER
            .into_iter()
            .take(site.get_odds().seats.unwrap_or(1))
            .filter(|index| self.state.bets[*index].is_none());
        let index =
            free_seats.min_by_key(|index| get_last_player(*index).map_or(1, |last| if last == player { 0 } else { 2 }));
        let index = index.ok_or_else(|| tr!("Every seat is taken."))?;
        self.state.bets[index] = Some(site.open_round(context, player)?);
        context.host.play_sound_at(site.cabinet.site.pos, "chips");
        self.update_betting(context, site)
    }

    fn handle_button(
        &mut self,
        context: &mut CasinoContext,
        site: &mut Site,
        player: &str,
        button: &str,
    ) -> RequestResult {
        let (Some(round), rules) = (&mut self.state.round, &site.game.rules) else { return Ok(()) };
        let index =
            round.find_seat(player).filter(|index| [Phase::Insurance, Phase::Turn(*index)].contains(&round.phase));
        let Some((index, PlayerSeat { seat, hint, .. })) =
            index.and_then(|index| Some((index, round.seats[index].as_mut()?)))
        else {
            return Ok(());
        };
        let Some(action) = button.parse().ok().filter(|action| seat.is_allowed(rules, *action)) else {
            *hint = site.get_strategy().find_best_action(rules, seat, round.dealer.get_upcard());
            return Ok(());
        };
        let hand = seat.find_active_hand(rules).unwrap_or_default();
        apply_action(context, rules, round, index, action)?;
        match action {
            Action::Hit | Action::Double | Action::Split => {
                self.enter_phase(
                    context,
                    site,
                    Phase::Drawing { seat: index, hand, is_split: action == Action::Split },
                );
                Ok(())
            }
            Action::Insure | Action::DeclineInsurance => self.advance_round(context, site),
            Action::Stand | Action::Surrender => {
                // The seat's next hand gets a full turn.
                round.phase = Phase::Drawing { seat: index, hand, is_split: false };
                self.start_timer(context, site, RETRY_SECONDS);
                self.advance_round(context, site)
            }
        }
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, site: &mut Site, _: &str, token: u64) -> RequestResult {
        if self.timer_token != Some(token) {
            return Ok(());
        }
        self.run_timed_step(context, site).inspect_err(|_| self.start_timer(context, site, RETRY_SECONDS))
    }

    /// A player who was alone has no time limit until someone waits for them.
    fn add_player(&mut self, context: &mut CasinoContext, site: &mut Site) {
        if let Some(TableRound { phase: phase @ (Phase::Insurance | Phase::Turn(_)), .. }) = self.state.round
            && self.state.deadline.is_none()
        {
            self.enter_phase(context, site, phase);
        }
    }

    fn remove_player(&mut self, context: &mut CasinoContext, site: &mut Site, player: &str) -> RequestResult {
        self.idle_players.remove(player);
        if let Some(bet) = self.state.find_bet(player).and_then(|index| self.state.bets[index].take()) {
            RoundService::new(context).void_round(&bet)?;
        }
        let Some(round) = self.state.round.as_mut().filter(|round| round.phase != Phase::Finished) else {
            if site.viewers.is_empty() {
                self.state.round = None;
                context.host.emit(Effect::SetTableCards { pos: site.cabinet.site.pos, cards: Vec::new() });
            }
            return self.update_betting(context, site);
        };
        round
            .seats
            .iter_mut()
            .flatten()
            .filter(|seat| seat.round.player == player)
            .for_each(|seat| seat.seat.stand_all_hands());
        if site.viewers.is_empty() {
            if !matches!(round.phase, Phase::Revealing(_)) {
                settle_round(context, &site.game.rules, round)?;
            }
            self.enter_phase(context, site, Phase::Finished);
            self.state.round = None;
        } else if matches!(round.phase, Phase::Insurance | Phase::Turn(_)) {
            self.advance_round(context, site)?;
        }
        Ok(())
    }

    fn draw_screen(&self, form: &mut Form, site: &Site, player: &str, now: f64) -> MainScreen {
        view::TableView { state: &self.state, rules: &site.game.rules, player }.draw_screen(form, site.get_odds(), now)
    }
}
