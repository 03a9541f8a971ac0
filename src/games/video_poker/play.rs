//! Deals, holds and draws. Several players can use one cabinet at once, each with a hand of their own.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::paytable::Paytable;
use super::ranking::{HAND_SIZE, HandRank};
use super::round::{Deal, Hold};
use super::state::{HandState, PokerSession};
use super::view;
use crate::common::cards::Card;
use crate::common::{Money, Text};
use crate::formspec::Form;
use crate::placement::cards::theme::FLIP_INTERVAL;
use crate::placement::cards::{CardPlay, CardSite, MainScreen};
use crate::services::{CasinoContext, OpenRound, RequestResult, RoundResult, RoundService};

const ANIMATION_SECONDS: f64 = 0.25 + FLIP_INTERVAL * HAND_SIZE as f64;

#[derive(Serialize)]
struct RoundDetail {
    dealt: [Card; HAND_SIZE],
    drawn: [Card; HAND_SIZE],
    hand: &'static str,
}

#[derive(Default)]
pub struct VideoPoker {
    sessions: FxHashMap<String, PokerSession>,
}

type Site = CardSite<VideoPoker>;

fn rank_final_hand(paytable: &Paytable, deal: &Deal, hold: Hold) -> HandRank {
    HandRank::from_cards(&deal.get_final_hand(hold), paytable.has_wild_deuces)
}

fn settle_hand(
    context: &mut CasinoContext,
    site: &Site,
    deal: &Deal,
    round: &OpenRound,
    hold: Hold,
) -> RequestResult<HandState> {
    let (cards, rank) = (deal.get_final_hand(hold), rank_final_hand(&site.game.rules, deal, hold));
    let detail = RoundDetail { dealt: deal.cards, drawn: cards, hand: rank.into() };
    let result = RoundResult::new(site.game.rules.compute_payout(rank, round.stake), detail);
    Ok(HandState::Drawn { cards, hold, rank, round: RoundService::new(context).settle_round(round, &result)? })
}

impl VideoPoker {
    fn start_animation(&mut self, context: &mut CasinoContext, site: &Site, player: &str, state: HandState) {
        context.host.play_sound_for(player, "cards");
        let animation_token = Some(site.start_timer(context, player, ANIMATION_SECONDS));
        self.sessions.insert(player.to_owned(), PokerSession { state, animation_token });
    }
}

impl CardPlay for VideoPoker {
    type Rules = Paytable;

    const BACKGROUND_TEXTURE: &str = "minislots_cards_screen.png";
    const IS_TABLE: bool = false;

    fn get_node_texture(paytable: &Paytable) -> &'static str {
        if paytable.has_wild_deuces {
            "minislots_deuces_wild_cabinet_graphics.png"
        } else {
            "minislots_jacks_or_better_cabinet_graphics.png"
        }
    }

    fn describe_rules(paytable: &Paytable) -> Vec<Text> {
        view::describe_rules(paytable)
    }

    fn compute_required_funds(paytable: &Paytable, bet: Money) -> Money {
        (paytable.compute_max_payout(bet) - bet).max(Money::ZERO)
    }

    fn place_bet(&mut self, context: &mut CasinoContext, site: &mut Site, player: &str) -> RequestResult {
        let round = site.open_round(context, player)?;
        let deal = Deal::draw_cards(&mut context.outcome_rng);
        let best_rank = rank_final_hand(&site.game.rules, &deal, site.get_strategy().find_best_hold(&deal.cards));
        RoundService::new(context)
            .set_interrupted_win(&round, site.game.rules.compute_payout(best_rank, round.stake))?;
        self.start_animation(
            context,
            site,
            player,
            HandState::Dealt { deal, round, hold: [false; _], is_hinted: false },
        );
        Ok(())
    }

    fn handle_button(
        &mut self,
        context: &mut CasinoContext,
        site: &mut Site,
        player: &str,
        button: &str,
    ) -> RequestResult {
        let Some(HandState::Dealt { deal, round, hold, is_hinted }) =
            self.sessions.get_mut(player).map(|session| &mut session.state)
        else {
            return Ok(());
        };
        if button == view::DRAW_BUTTON {
            let state = settle_hand(context, site, deal, round, *hold)?;
            self.start_animation(context, site, player, state);
            return Ok(());
        }
        *is_hinted = button == view::HINT_BUTTON;
        if *is_hinted {
            *hold = site.get_strategy().find_best_hold(&deal.cards);
        } else if let Some(index) = view::HOLD_BUTTONS.iter().position(|name| *name == button) {
            hold[index] = !hold[index];
        }
        context.host.play_sound_for(player, "button");
        Ok(())
    }

    fn handle_timer(
        &mut self,
        context: &mut CasinoContext,
        site: &mut Site,
        player: &str,
        token: u64,
    ) -> RequestResult {
        if let Some(session) = self.sessions.get_mut(player).filter(|session| session.animation_token == Some(token)) {
            session.animation_token = None;
            if let HandState::Drawn { round, .. } = &session.state {
                site.publish_result(context, round);
            }
            site.refresh_form(player);
        }
        Ok(())
    }

    /// An interrupted hand draws to the best hold.
    fn remove_player(&mut self, context: &mut CasinoContext, site: &mut Site, player: &str) -> RequestResult {
        let state = match self.sessions.remove(player) {
            Some(PokerSession { state: HandState::Dealt { deal, round, .. }, .. }) => {
                settle_hand(context, site, &deal, &round, site.get_strategy().find_best_hold(&deal.cards))?
            }
            Some(PokerSession { state, animation_token: Some(_) }) => state,
            _ => return Ok(()),
        };
        if let HandState::Drawn { round, .. } = &state {
            site.publish_result(context, round);
        }
        Ok(())
    }

    fn draw_screen(&self, form: &mut Form, site: &Site, player: &str, _: f64) -> MainScreen {
        view::draw_header(form, site.cabinet.title.clone(), site.get_odds().rtp);
        view::draw_game(form, &site.game.rules, site.viewers[player].bet, self.sessions.get(player))
    }
}
