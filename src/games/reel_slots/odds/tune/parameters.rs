//! The payout amounts in a machine file that determine its RTP, and the RTP share of each.

use crate::games::reel_slots::definition::{
    BonusKind, MachineDefinition, PathSegment, PayPattern, PaytableEntry, ScatterRule, SymbolId,
};
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};
use crate::games::reel_slots::odds::shares::{compute_entry_shares, format_pay_name};

/// Payouts in one group have the same unit, and tuning preserves their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PayoutGroup {
    Paylines,
    PaylinesAtBet(u64),
    Scatter,
    Prizes,
}

pub struct Parameter<'a> {
    pub value: &'a mut u64,
    pub group: PayoutGroup,
    /// The index within `group`; for a line payout, the paytable index.
    index: usize,
    pub name: String,
    pub path: Vec<PathSegment>,
    /// The symbols that win this payout.
    pub symbols: Vec<SymbolId>,
}

fn make_key(name: impl ToString) -> PathSegment {
    PathSegment::Key(name.to_string())
}

/// Returns every tunable payout, in an order that does not depend on the values.
pub fn collect_parameters(machine: &mut MachineDefinition) -> Vec<Parameter<'_>> {
    let snapshot = machine.clone();
    let mut parameters = Vec::new();
    let mut tables: Vec<(PayoutGroup, usize, &mut Vec<PaytableEntry>)> = vec![
        (PayoutGroup::Paylines, 0, &mut machine.matches),
        (PayoutGroup::Paylines, snapshot.matches.len(), &mut machine.runs),
    ];
    let bet_tables = machine.runs_at_bet.iter_mut();
    tables.extend(bet_tables.map(|(bet, runs)| (PayoutGroup::PaylinesAtBet(*bet), snapshot.matches.len(), runs)));
    for (group, first_index, pays) in tables {
        for (index, pay) in (first_index..).zip(pays) {
            let (mut name, mut path) = (format_pay_name(&snapshot, pay), vec![make_key("runs")]);
            if let PayoutGroup::PaylinesAtBet(bet) = group {
                (name, path) = (format!("{name} at bet {bet}"), vec![make_key("runs_at_bet"), make_key(bet)]);
            }
            match pay.pattern {
                PayPattern::Match(_) => {
                    path = vec![make_key("matches"), PathSegment::Index(index), PathSegment::Index(0)]
                }
                PayPattern::Run { symbol, length } => {
                    path.extend([make_key(snapshot.get_symbol_name(symbol)), make_key(length)])
                }
            }
            let symbols =
                (0..snapshot.count_reels()).flat_map(|reel| pay.get_accepted_symbols(reel)).copied().collect();
            parameters.push(Parameter { value: &mut pay.amount, group, index, name, path, symbols });
        }
    }

    let scatters = match &mut machine.scatter {
        Some(ScatterRule::PerSymbol { value, .. }) => {
            vec![(value, "each scatter".to_owned(), vec![make_key("scatter_value")])]
        }
        Some(ScatterRule::ByCount(pays)) => pays
            .iter_mut()
            .map(|(count, pay)| (pay, format!("{count} x scatter"), vec![make_key("scatter_pays"), make_key(count)]))
            .collect(),
        None => Vec::new(),
    };
    let (prizes, path_suffix) = match machine.bonus.as_mut().map(|bonus| &mut bonus.kind) {
        Some(BonusKind::Wheel { prizes }) => {
            (prizes.iter_mut().map(|(pay, _)| pay).collect(), Some(PathSegment::Index(0)))
        }
        Some(BonusKind::Pick { prizes, .. }) => (prizes.iter_mut().collect(), None),
        _ => (Vec::new(), None),
    };
    let describe_prize = |(index, value)| {
        let path = [make_key("bonus"), make_key("prizes"), PathSegment::Index(index)]
            .into_iter()
            .chain(path_suffix.clone())
            .collect();
        (value, format!("prize {}", index + 1), path)
    };
    let prizes = prizes.into_iter().enumerate().map(describe_prize).collect();
    for (group, symbol, pays) in [(PayoutGroup::Scatter, "scatter", scatters), (PayoutGroup::Prizes, "bonus", prizes)] {
        for (index, (value, name, path)) in pays.into_iter().enumerate() {
            parameters.push(Parameter {
                value,
                group,
                index,
                name,
                path,
                symbols: snapshot.find_symbol(symbol).into_iter().collect(),
            });
        }
    }
    parameters
}

/// Returns the current RTP share of each of `parameters`. A share is proportional to its parameter's value while the
/// same paytable entry remains the highest on each line.
pub fn compute_rtp_shares(game: &SlotMachine, wager: Wager, parameters: &[Parameter]) -> Vec<f64> {
    let machine = game.get_definition();
    let (line_rtp_shares, scatter_probabilities) =
        (compute_entry_shares(game, wager), game.compute_count_probabilities(|window| window.scatter_count));
    let (has_bet_table, bonus_probability) =
        (machine.runs_at_bet.contains_key(&wager.line_bet), game.get_bonus_probability());
    let free_spin_factor = match game.get_bonus_kind() {
        Some(BonusKind::FreeSpins { multiplier, .. }) => {
            1.0 + bonus_probability * game.compute_expected_free_spins() * *multiplier as f64
        }
        _ => 1.0,
    };
    let compute_scatter_share = |index: usize| {
        let counts = match &machine.scatter {
            Some(ScatterRule::ByCount(pays)) => {
                pays[index].0..pays.get(index + 1).map_or(usize::MAX, |(next, _)| *next)
            }
            _ => 0..usize::MAX,
        };
        let probabilities = scatter_probabilities.iter().enumerate().filter(|(count, _)| counts.contains(count));
        probabilities
            .map(|(count, probability)| {
                probability * game.get_scatter_pay(count, wager) as f64 / wager.get_total_bet() as f64
            })
            .sum::<f64>()
    };
    let compute_prize_probability = |index: usize| match game.get_bonus_kind() {
        Some(BonusKind::Wheel { prizes }) => {
            prizes[index].1 as f64 / prizes.iter().map(|prize| prize.1 as f64).sum::<f64>()
        }
        Some(BonusKind::Pick { prizes, picks }) => *picks as f64 / prizes.len() as f64,
        _ => 0.0,
    };
    let compute_share = |parameter: &Parameter| match parameter.group {
        PayoutGroup::Paylines if has_bet_table && parameter.index >= machine.matches.len() => 0.0,
        PayoutGroup::PaylinesAtBet(bet) if bet != wager.line_bet => 0.0,
        PayoutGroup::Paylines | PayoutGroup::PaylinesAtBet(_) => line_rtp_shares[parameter.index].1 * free_spin_factor,
        PayoutGroup::Scatter => compute_scatter_share(parameter.index) * free_spin_factor,
        PayoutGroup::Prizes => bonus_probability * compute_prize_probability(parameter.index) * *parameter.value as f64,
    };
    parameters.iter().map(compute_share).collect()
}
