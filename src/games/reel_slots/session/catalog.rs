//! The machines that mods have registered, with the figures that are computed once for each.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::common::Money;
use crate::common::text::{find_closest_name, format_percent};
use crate::games::reel_slots::definition::MachineDefinition;
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};
use crate::games::reel_slots::odds::{compute_jackpot_probability, compute_max_spin_payout};
use crate::games::reel_slots::view::MachineRenderer;

/// Wagers whose RTPs differ by no more than this count as equally good.
pub(super) const RTP_TOLERANCE: f64 = 0.01;
/// One cent in this many of the contributions goes to the pool's reserve.
const RESERVE_DIVISOR: i64 = 5;

/// The line count, and the line bet if it has its own paytable. Wagers with the same key pay in proportion.
type PayoutKey = (usize, Option<u64>);

fn get_payout_key(definition: &MachineDefinition, wager: Wager) -> PayoutKey {
    (wager.line_count, definition.runs_at_bet.contains_key(&wager.line_bet).then_some(wager.line_bet))
}

pub struct RegisteredMachine {
    pub renderer: MachineRenderer,
    /// A line bet, and the largest payout of one spin at it in Mg. The search can take milliseconds.
    max_payouts: FxHashMap<PayoutKey, (u64, u64)>,
    /// For each line button, the expected fraction of the pool that one Mg of contribution wins before scaling.
    pool_yields: BTreeMap<usize, f64>,
    /// The lowest yield among the machines that share the pool; `None` if no other machine does.
    shared_pool_yield: Cell<Option<f64>>,
    /// The cents of contribution since the last one that went to the reserve.
    reserve_remainder: Cell<i64>,
    /// Whether the RTPs of the wagers differ by more than [`RTP_TOLERANCE`].
    pub(super) has_uneven_rtp: bool,
    /// Set once `initiate_bonus` has failed.
    pub(super) is_disabled: Cell<bool>,
    /// The uptime at which the signs were last updated, and the pool's balance then.
    pub(super) last_sign_update: Cell<(f64, Money)>,
}

impl RegisteredMachine {
    fn new(renderer: MachineRenderer) -> Self {
        let (machine, definition) = (renderer.get_game(), renderer.get_game().get_definition());
        let mut max_payouts = FxHashMap::default();
        for wager in machine.iter_wagers() {
            max_payouts
                .entry(get_payout_key(definition, wager))
                .or_insert_with(|| (wager.line_bet, compute_max_spin_payout(machine, wager)));
        }
        let percent = definition.progressive.as_ref().map_or(0, |pool| pool.percent);
        // The line bet cancels: it multiplies both the contribution and the fraction that is won.
        let compute_yield = |&line_count: &usize| {
            let contribution = line_count as f64 * definition.get_max_bet() as f64 * percent as f64 / 100.0;
            (line_count, compute_jackpot_probability(definition, line_count) / contribution)
        };
        let rtps = machine.iter_wagers().filter_map(|wager| renderer.get_rtp(wager).get_total());
        Self {
            max_payouts,
            reserve_remainder: Cell::new(0),
            has_uneven_rtp: rtps.minmax().into_option().is_some_and(|(min, max)| max - min > RTP_TOLERANCE),
            pool_yields: definition.line_buttons.iter().map(compute_yield).collect(),
            shared_pool_yield: Cell::new(None),
            is_disabled: Cell::new(false),
            last_sign_update: Cell::new((f64::MIN, Money::MAX)),
            renderer,
        }
    }

    pub fn get_slot_machine(&self) -> &SlotMachine {
        self.renderer.get_game()
    }

    pub fn get_definition(&self) -> &MachineDefinition {
        self.get_slot_machine().get_definition()
    }

    /// What a player's house must have, before the bet, to pay the best spin.
    pub fn compute_required_funds(&self, wager: Wager) -> Money {
        let (line_bet, max_payout) = self.max_payouts[&get_payout_key(self.get_definition(), wager)];
        let max_payout = Money::from_mg(max_payout).multiply_by_fraction(wager.line_bet, line_bet);
        (max_payout - wager.get_stake() + self.compute_pool_contribution(wager)).max(Money::ZERO)
    }

    pub(super) fn get_pool_name(&self) -> Option<&str> {
        self.get_definition().progressive.as_ref().map(|pool| pool.pool.as_str())
    }

    pub(super) fn compute_pool_contribution(&self, wager: Wager) -> Money {
        self.get_definition()
            .progressive
            .as_ref()
            .map_or(Money::ZERO, |pool| wager.get_stake().multiply_by_fraction(pool.percent, 100))
    }

    /// The reserve's part of `contribution`. The remainder carries over, so that contributions of a cent count too.
    pub(super) fn take_reserve_share(&self, contribution: Money) -> Money {
        let cents = contribution.cents() + self.reserve_remainder.get();
        self.reserve_remainder.set(cents % RESERVE_DIVISOR);
        Money::from_cents(cents / RESERVE_DIVISOR)
    }

    /// The factor that makes one Mg of contribution win the same expected fraction on every machine of the pool.
    pub(super) fn get_pool_scale(&self, line_count: usize) -> f64 {
        match (self.shared_pool_yield.get(), self.pool_yields.get(&line_count)) {
            (Some(shared), Some(&own)) if own > shared => shared / own,
            _ => 1.0,
        }
    }

    /// For the log: the wagers that are disabled because their RTP is above 100% or unknown, and the remedies.
    pub(super) fn describe_disabled_wagers(&self) -> Option<String> {
        let wagers = self.get_slot_machine().iter_wagers().map(|wager| (wager, self.renderer.get_rtp(wager)));
        let disabled =
            wagers.clone().filter(|(_, rtp)| rtp.is_too_high()).sorted_by_key(|(wager, _)| *wager).collect_vec();
        let state = if disabled.len() == wagers.count() { "is out of order" } else { "has disabled wagers" };
        let figures = disabled.iter().map(|(wager, rtp)| {
            Some(format!(
                "RTP {} at payline count {} and line bet {}",
                format_percent(rtp.get_total()?),
                wager.line_count,
                wager.line_bet
            ))
        });
        let cause = match figures.collect::<Option<Vec<_>>>() {
            Some(figures) if figures.is_empty() => return None,
            Some(figures) => format!("{}. Lower its payouts with `minislots tune`, remove those buttons", figures.join("; ")),
            None => "it has `initiate_bonus`, so its RTP is unknown. Add `bonus_mean`, the mean Mg that the function returns, or `bonus_mean_per_bet`".to_owned(),
        };
        Some(format!(
            "Machine {} {state}: {cause}, or set minislots.allow_player_edge = true.",
            self.get_definition().name
        ))
    }
}

#[derive(Default)]
pub struct MachineCatalog(RefCell<BTreeMap<String, Rc<RegisteredMachine>>>);

impl MachineCatalog {
    /// Replaces any machine of the same name, and rescales the shared pools.
    pub fn register_machine(&self, renderer: MachineRenderer) -> Rc<RegisteredMachine> {
        let machine = Rc::new(RegisteredMachine::new(renderer));
        self.0.borrow_mut().insert(machine.get_definition().name.clone(), Rc::clone(&machine));
        for (pool, members) in self.0.borrow().values().into_group_map_by(|machine| machine.get_pool_name()) {
            let lowest_yield = members.iter().flat_map(|member| member.pool_yields.values().copied()).reduce(f64::min);
            let shared_yield = lowest_yield.filter(|_| pool.is_some() && members.len() > 1);
            members.iter().for_each(|member| member.shared_pool_yield.set(shared_yield));
        }
        machine
    }

    /// `name` may have the prefix `minislots:`.
    pub fn find_machine(&self, name: &str) -> Result<Rc<RegisteredMachine>, String> {
        let machines = self.0.borrow();
        machines.get(name.strip_prefix("minislots:").unwrap_or(name)).cloned().ok_or_else(|| {
            let suggestion = find_closest_name(name, machines.keys().map(String::as_str))
                .map(|name| format!("; did you mean {name:?}?"));
            format!("there is no machine {name:?}{}", suggestion.unwrap_or_default())
        })
    }

    pub fn list_machines(&self) -> Vec<Rc<RegisteredMachine>> {
        self.0.borrow().values().cloned().collect()
    }
}
