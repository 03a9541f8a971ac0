//! Random small machines and a naive reference implementation of their rules, which shares no code with the engine.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::json;

const SYMBOLS: [&str; 6] = ["a", "b", "c", "wild", "scatter", "bonus"];

type Symbol = &'static str;
type RunPayouts = BTreeMap<Symbol, BTreeMap<usize, u64>>;

#[derive(Clone)]
pub enum ReferenceBonus {
    FreeSpins { spins: u64, multiplier: u64 },
    Wheel(Vec<(u64, u64)>),
    Pick(Vec<u64>, usize),
}

pub struct ReferenceMachine {
    pub rows: usize,
    pub reels: Vec<Vec<Symbol>>,
    pub lines: Vec<Vec<i32>>,
    /// An empty cell matches any symbol.
    matches: Vec<(u64, Vec<Vec<Symbol>>)>,
    runs: RunPayouts,
    runs_at_bet_5: Option<RunPayouts>,
    wild_exclusions: Vec<Symbol>,
    wild_multiplier: u64,
    half_stops_weight: u32,
    per_scatter_payout: Option<(usize, u64)>,
    scatter_pays: BTreeMap<usize, u64>,
    pub bonus: Option<(usize, ReferenceBonus)>,
    pub pool: Option<(u64, Symbol)>,
}

pub struct ReferenceSpin {
    pub line_wins: Vec<u64>,
    pub scatter_count: usize,
    pub scatter_win: u64,
    pub triggers_bonus: bool,
    pub wins_jackpot: bool,
}

impl ReferenceSpin {
    pub fn compute_total_win(&self) -> u64 {
        self.line_wins.iter().sum::<u64>() + self.scatter_win
    }
}

fn generate_vec<T, R: Rng>(
    rng: &mut R,
    min_count: usize,
    max_count: usize,
    mut generate: impl FnMut(&mut R) -> T,
) -> Vec<T> {
    (0..rng.random_range(min_count..=max_count)).map(|_| generate(rng)).collect()
}

/// Usually small, so that payouts tie; occasionally 0, or above `u16::MAX`.
fn generate_payout(rng: &mut impl Rng) -> u64 {
    if rng.random_ratio(1, 30) { 70_001 } else { rng.random_range(0..12) }
}

impl ReferenceMachine {
    pub fn generate_random<R: Rng>(rng: &mut R) -> Self {
        let (reel_count, rows) = (*[3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8].choose(rng).unwrap(), rng.random_range(3..=5));
        let max_strip_length = [7, 5, 3, 2, 2, 2][reel_count - 3];
        let reels = generate_vec(rng, reel_count, reel_count, |rng| {
            generate_vec(rng, 1, max_strip_length, |rng| *SYMBOLS.choose(rng).unwrap())
        });
        let used_symbols = reels.concat().into_iter().unique().collect_vec();
        let choose_symbol = |rng: &mut R| *used_symbols.choose(rng).unwrap();
        let generate_runs = |rng: &mut R| {
            let generate_lengths =
                |rng: &mut R| generate_vec(rng, 1, 4, |rng| (rng.random_range(1..=reel_count), generate_payout(rng)));
            RunPayouts::from_iter(generate_vec(rng, 1, 4, |rng| {
                (choose_symbol(rng), generate_lengths(rng).into_iter().collect())
            }))
        };
        let generate_cells =
            |rng: &mut R| generate_vec(rng, reel_count, reel_count, |rng| generate_vec(rng, 0, 2, choose_symbol));
        let round = match rng.random_range(0..3) {
            0 => ReferenceBonus::FreeSpins { spins: rng.random_range(1..=3), multiplier: rng.random_range(1..=3) },
            1 => ReferenceBonus::Wheel(generate_vec(rng, 1, 4, |rng| (rng.random_range(0..4), rng.random_range(1..9)))),
            _ => ReferenceBonus::Pick(generate_vec(rng, 3, 5, |rng| rng.random_range(0..3)), rng.random_range(1..=3)),
        };
        let scatter_kind = rng.random_range(0..3);
        let counts = generate_vec(rng, 1, 3, |rng| (rng.random_range(1..=6), generate_payout(rng)));
        Self {
            lines: generate_vec(rng, 1, 7, |rng| {
                generate_vec(rng, reel_count, reel_count, |rng| rng.random_range(-1..rows as i32 - 1))
            }),
            matches: generate_vec(rng, 0, 4, |rng| (generate_payout(rng), generate_cells(rng))),
            runs: generate_runs(rng),
            runs_at_bet_5: rng.random_bool(0.4).then(|| generate_runs(rng)),
            wild_exclusions: generate_vec(rng, 0, 2, choose_symbol),
            wild_multiplier: rng.random_range(1..=3),
            half_stops_weight: *[1, 1, 25, 100].choose(rng).unwrap(),
            per_scatter_payout: (scatter_kind == 0).then(|| (rng.random_range(1..=4), generate_payout(rng))),
            scatter_pays: counts.into_iter().filter(|_| scatter_kind == 1).collect(),
            bonus: (used_symbols.contains(&"bonus") && rng.random_bool(0.7)).then(|| (rng.random_range(1..=4), round)),
            pool: rng.random_bool(0.3).then(|| (rng.random_range(1..5), choose_symbol(rng))),
            rows,
            reels,
        }
    }

    pub fn to_toml(&self) -> String {
        let serialize_cell = |cell: &Vec<Symbol>| match cell[..] {
            [] => json!("*"),
            [only] => json!(only),
            _ => json!(cell),
        };
        let serialize_match = |(pay, cells): &(u64, Vec<_>)| {
            [json!(pay)].into_iter().chain(cells.iter().map(serialize_cell)).collect_vec()
        };
        let serialize_bonus = |round: &ReferenceBonus| match round {
            ReferenceBonus::FreeSpins { spins, multiplier } => {
                json!({"kind": "free_spins", "spins": spins, "multiplier": multiplier})
            }
            ReferenceBonus::Wheel(prizes) => json!({"kind": "wheel", "prizes": prizes}),
            ReferenceBonus::Pick(prizes, picks) => json!({"kind": "pick", "prizes": prizes, "picks": picks}),
        };
        let mut fields = json!({
            "name": "random", "rows": self.rows, "reels": self.reels, "lines": self.lines,
            "linebuttons": ([1, self.lines.len()].iter().dedup().collect_vec()), "betbuttons": [1, 2, 5],
            "matches": self.matches.iter().map(serialize_match).collect_vec(), "runs": self.runs,
            "runs_at_bet": self.runs_at_bet_5.as_ref().map(|runs| json!({"5": runs})),
            "wild_doesnt_match": self.wild_exclusions.iter().map(|symbol| (symbol, true)).collect::<BTreeMap<_, _>>(),
            "wild_multiplier": self.wild_multiplier, "half_stops_weight": self.half_stops_weight,
            "min_scatter": self.per_scatter_payout.map(|rule| rule.0), "scatter_value": self.per_scatter_payout.map(|rule| rule.1),
            "scatter_pays": Some(&self.scatter_pays).filter(|pays| !pays.is_empty()),
            "min_bonus": self.bonus.as_ref().map(|bonus| bonus.0),
            "bonus": self.bonus.as_ref().map(|bonus| serialize_bonus(&bonus.1)),
            "progressive": self.pool.map(|(percent, symbol)| json!({"pool": "p", "percent": percent, "symbol": symbol})),
        });
        fields.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        toml::to_string(&fields).unwrap()
    }

    /// Returns every combination of stops with its probability. One half stop per reel represents all of them.
    pub fn iter_stop_combinations(&self) -> impl Iterator<Item = (Vec<f64>, f64)> {
        let half_stop_probability = f64::from(self.half_stops_weight - 1) / 200.0;
        let list_stops = move |strip: &Vec<Symbol>| {
            let full_stops =
                (1..=strip.len()).map(|stop| (stop as f64, (1.0 - half_stop_probability) / strip.len() as f64));
            full_stops
                .chain((half_stop_probability > 0.0).then_some((strip.len() as f64 + 0.5, half_stop_probability)))
                .collect_vec()
        };
        let combine_stops = |stops: Vec<(f64, f64)>| {
            (stops.iter().map(|stop| stop.0).collect(), stops.iter().map(|stop| stop.1).product())
        };
        self.reels.iter().map(list_stops).multi_cartesian_product().map(combine_stops)
    }

    /// Returns `""` at a half stop.
    fn get_symbol(&self, stops: &[f64], reel: usize, offset: i32) -> Symbol {
        let strip = &self.reels[reel];
        let index = (stops[reel] as i32 - 1 + offset).rem_euclid(strip.len() as i32);
        if stops[reel].fract() == 0.0 { strip[index as usize] } else { "" }
    }

    fn evaluate_line(&self, line: &[Symbol], bet: u64) -> u64 {
        let is_match = |actual: Symbol, expected: Symbol| {
            actual == expected || actual == "wild" && !self.wild_exclusions.contains(&expected)
        };
        let apply_wild_multiplier = |pay: u64, used: Vec<Symbol>| {
            pay * self.wild_multiplier.pow(used.iter().filter(|actual| **actual == "wild").count() as u32)
        };
        let mut max_payout = 0;
        for (pay, cells) in &self.matches {
            let used = line.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
            if used.clone().all(|(actual, cell)| cell.iter().any(|expected| is_match(actual, expected))) {
                max_payout =
                    max_payout.max(apply_wild_multiplier(pay * bet, used.map(|(actual, _)| *actual).collect()));
            }
        }
        let (runs, factor) =
            self.runs_at_bet_5.as_ref().filter(|_| bet == 5).map_or((&self.runs, bet), |runs| (runs, 1));
        for (symbol, pays) in runs {
            let run = line.iter().copied().take_while(|actual| is_match(actual, symbol)).collect_vec();
            max_payout = max_payout.max(apply_wild_multiplier(pays.get(&run.len()).unwrap_or(&0) * factor, run));
        }
        max_payout
    }

    pub fn evaluate_spin(&self, stops: &[f64], lines: usize, bet: u64) -> ReferenceSpin {
        let read_line =
            |line: &Vec<i32>| (0..stops.len()).map(|reel| self.get_symbol(stops, reel, line[reel])).collect_vec();
        let active_lines = self.lines[..lines].iter().map(read_line).collect_vec();
        let cells = (0..stops.len()).cartesian_product(-1..self.rows as i32 - 1);
        let visible_symbols = cells.map(|(reel, offset)| self.get_symbol(stops, reel, offset)).collect_vec();
        let count_visible = |symbol| visible_symbols.iter().filter(|actual| **actual == symbol).count();
        let scatters = count_visible("scatter");
        let scatter_win = match self.per_scatter_payout {
            Some((min_count, value)) if scatters >= min_count => scatters as u64 * value * bet,
            _ => self.scatter_pays.range(..=scatters).last().map_or(0, |(_, pay)| pay * lines as u64 * bet),
        };
        let has_full_line = |symbol| active_lines.iter().any(|line| line.iter().all(|actual| *actual == symbol));
        ReferenceSpin {
            line_wins: active_lines.iter().map(|line| self.evaluate_line(line, bet)).collect(),
            scatter_count: scatters,
            scatter_win,
            triggers_bonus: self.bonus.as_ref().is_some_and(|(min_count, _)| count_visible("bonus") >= *min_count),
            wins_jackpot: self.pool.is_some_and(|(_, symbol)| has_full_line(symbol)),
        }
    }
}
