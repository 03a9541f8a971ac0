//! Compares the evaluator, the RTP and the par sheet with an enumeration of every stop combination of random machines.

use std::collections::BTreeMap;

use itertools::Itertools;
use minislots::SlotMachine;
use minislots::odds::{Rtp, RtpShareKind, compute_jackpot_probability, compute_max_spin_payout, compute_par_sheet};
use minislots::slots::Wager;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::plain::{ReferenceBonus, ReferenceMachine};
use crate::{assert_close, create_seeded_rng, get_max_lines_wager, parse_game};

/// The probability of each win in Mg.
#[derive(Clone, Default)]
struct WinProbabilities(BTreeMap<u64, f64>);

impl FromIterator<(u64, f64)> for WinProbabilities {
    fn from_iter<I: IntoIterator<Item = (u64, f64)>>(wins: I) -> Self {
        Self(wins.into_iter().into_grouping_map().sum().into_iter().collect())
    }
}

impl WinProbabilities {
    fn compute_mean(&self) -> f64 {
        self.0.iter().map(|(win, probability)| *win as f64 * probability).sum()
    }

    fn compute_std_dev(&self) -> f64 {
        let mean = self.compute_mean();
        self.0.iter().map(|(win, probability)| (*win as f64 - mean).powi(2) * probability).sum::<f64>().sqrt()
    }

    fn compute_hit_frequency(&self) -> f64 {
        self.0.range(1..).map(|(_, probability)| probability).sum()
    }

    fn get_max_win(&self) -> u64 {
        *self.0.keys().last().unwrap()
    }

    fn convolve_with(&self, other: &Self) -> Self {
        self.0.iter().cartesian_product(&other.0).map(|(a, b)| (a.0 + b.0, a.1 * b.1)).collect()
    }
}

/// The wins of the paid spins that do not trigger the bonus, of those that do, and of the bonus round itself.
fn enumerate_wins(rules: &ReferenceMachine, wager: Wager) -> [WinProbabilities; 3] {
    let spins = rules
        .iter_stop_combinations()
        .map(|(stops, probability)| (rules.evaluate_spin(&stops, wager.line_count, wager.line_bet), probability))
        .collect_vec();
    let select_wins = |bonus| {
        spins.iter().filter(move |spin| spin.0.triggers_bonus == bonus).map(|spin| (spin.0.compute_total_win(), spin.1))
    };
    let prize = match rules.bonus.clone().map(|(_, round)| round) {
        None => WinProbabilities::default(),
        Some(ReferenceBonus::FreeSpins { spins, multiplier }) => {
            let single_spin: WinProbabilities = select_wins(false)
                .chain(select_wins(true))
                .map(|(win, probability)| (win * multiplier, probability))
                .collect();
            (1..spins).fold(single_spin.clone(), |sum, _| sum.convolve_with(&single_spin))
        }
        Some(ReferenceBonus::Wheel(prizes)) => {
            let total: u64 = prizes.iter().map(|(_, weight)| weight).sum();
            prizes.iter().map(|(pay, weight)| (pay * wager.get_total_bet(), *weight as f64 / total as f64)).collect()
        }
        Some(ReferenceBonus::Pick(prizes, picks)) => {
            let sums = prizes.into_iter().combinations(picks).map(|picked| picked.iter().sum::<u64>()).collect_vec();
            sums.iter().map(|sum| (sum * wager.get_total_bet(), 1.0 / sums.len() as f64)).collect()
        }
    };
    [select_wins(false).collect(), select_wins(true).collect(), prize]
}

fn merge_disjoint(first: &WinProbabilities, second: &WinProbabilities) -> WinProbabilities {
    first.0.clone().into_iter().chain(second.0.clone()).collect()
}

fn check_random_machines(seeds: std::ops::Range<u64>, check: impl Fn(&ReferenceMachine, &SlotMachine, Wager, &str)) {
    for seed in seeds {
        let mut rng = create_seeded_rng(seed);
        let rules = ReferenceMachine::generate_random(&mut rng);
        let (source, lines) = (rules.to_toml(), rng.random_range(1..=rules.lines.len() + 3).min(rules.lines.len()));
        let machine = parse_game(&source);
        let wager = machine.create_wager(Some(lines), [1, 3, 5].choose(&mut rng).copied()).unwrap();
        check(&rules, &machine, wager, &format!("seed {seed}, {wager:?}\n{source}"));
    }
}

#[test]
fn evaluation_matches_the_reference_for_every_stop_combination() {
    check_random_machines(0..300, |rules, machine, wager, case| {
        for (stops, _) in rules.iter_stop_combinations() {
            let (expected, actual) = (
                rules.evaluate_spin(&stops, wager.line_count, wager.line_bet),
                machine.evaluate_spin(&machine.parse_stops(&stops).unwrap(), wager),
            );
            let lines = actual.line_wins.iter().map(|win| (win.line, win.amount)).collect_vec();
            let expected_lines =
                (1..).zip(expected.line_wins.iter().copied()).filter(|(_, win)| *win > 0).collect_vec();
            assert_eq!(
                (actual.total, lines, actual.scatters, actual.scatter_win, actual.bonus, actual.jackpot),
                (
                    expected.compute_total_win(),
                    expected_lines,
                    expected.scatter_count,
                    expected.scatter_win,
                    expected.triggers_bonus,
                    expected.wins_jackpot
                ),
                "{stops:?}, {case}"
            );
        }
    });
}

#[test]
fn par_sheet_statistics_match_enumeration() {
    check_random_machines(300..700, |rules, machine, wager, case| {
        let [non_triggering, triggering, prize] = enumerate_wins(rules, wager);
        let (spin, round) = (
            merge_disjoint(&non_triggering, &triggering),
            merge_disjoint(&non_triggering, &triggering.convolve_with(&prize)),
        );
        let (par_sheet, stake) = (compute_par_sheet(machine, wager), wager.get_total_bet() as f64);
        // A pool whose symbol is missing from a reel cannot be won, and adds nothing to the RTP.
        let winnable_pool = rules.pool.filter(|(_, symbol)| rules.reels.iter().all(|strip| strip.contains(symbol)));
        let pool = winnable_pool.map_or(0.0, |(percent, _)| percent as f64 / 100.0);

        assert!(par_sheet.simulated.is_empty());
        assert_close(par_sheet.rtp.unwrap(), round.compute_mean() / stake + pool, case);
        assert_close(par_sheet.returns.lines + par_sheet.returns.scatter, spin.compute_mean() / stake, case);
        assert_close(par_sheet.pays.iter().map(|share| share.rtp.unwrap()).sum(), par_sheet.rtp.unwrap(), case);
        assert_close(par_sheet.hit_frequency, spin.compute_hit_frequency(), case);
        assert_close(par_sheet.std_dev + 1.0, spin.compute_std_dev() / stake + 1.0, case);
        assert_close(par_sheet.bonus_chance, triggering.0.values().sum(), case);
        assert_eq!(par_sheet.max_win, spin.get_max_win(), "{case}");
        assert_close(par_sheet.max_win_chance.unwrap(), spin.0[&spin.get_max_win()], case);
        assert_eq!(par_sheet.distribution.len(), spin.0.len(), "{case}");
        for win in &par_sheet.distribution {
            assert_close(win.chance, spin.0[&win.win], case);
        }
        let with_bonus = par_sheet.with_bonus.unwrap();
        assert_close(with_bonus.hit_frequency, round.compute_hit_frequency(), case);
        // At zero variance, `std_dev` is the square root of a rounding error, so it needs an absolute tolerance.
        let offset = 100.0 * (1.0 + round.compute_mean() / stake);
        assert_close(with_bonus.std_dev + offset, round.compute_std_dev() / stake + offset, case);

        let has_free_spins = matches!(rules.bonus, Some((_, ReferenceBonus::FreeSpins { .. })));
        let best = if has_free_spins { spin.get_max_win() } else { round.get_max_win() };
        assert_eq!((par_sheet.best_spin, compute_max_spin_payout(machine, wager)), (best, best), "{case}");
    });
}

#[test]
fn distribution_matches_enumeration_for_any_position_of_a_long_reel() {
    for (seed, stops) in (1000..1150).zip([63, 64, 65, 127, 128, 129, 200, 256, 257, 1000].into_iter().cycle()) {
        let mut rng = create_seeded_rng(seed);
        let mut rules = ReferenceMachine::generate_random(&mut rng);
        let (symbols, reel) = (rules.reels.concat(), rules.reels.len() - 1 - seed as usize % 3);
        // The long reel keeps every symbol in the machine, so the others can be short.
        rules.reels.iter_mut().for_each(|strip| strip.truncate(2));
        rules.reels[reel] = symbols.iter().chain(symbols.choose_iter(&mut rng).unwrap()).take(stops).copied().collect();
        if rules.iter_stop_combinations().nth(10_000).is_some() {
            continue;
        }
        let (machine, case) = (parse_game(&rules.to_toml()), format!("seed {seed}"));
        let [non_triggering, triggering, _] = enumerate_wins(&rules, get_max_lines_wager(&machine));
        let (spin, par_sheet) =
            (merge_disjoint(&non_triggering, &triggering), compute_par_sheet(&machine, get_max_lines_wager(&machine)));
        assert_eq!(
            par_sheet.distribution.iter().map(|win| win.win).collect_vec(),
            spin.0.keys().copied().collect_vec()
        );
        par_sheet.distribution.iter().for_each(|win| assert_close(win.chance, spin.0[&win.win], &case));
    }
}

#[test]
fn statistics_of_each_button_combination_match_enumeration() {
    check_random_machines(700..780, |rules, machine, wager, case| {
        let choices = compute_par_sheet(machine, wager).choices;
        assert!(
            choices
                .iter()
                .map(|choice| (choice.lines, choice.bet))
                .eq(machine.iter_wagers().map(|wager| (wager.line_count, wager.line_bet)))
        );
        for choice in choices {
            let wager = machine.create_wager(Some(choice.lines), Some(choice.bet)).unwrap();
            let [non_triggering, triggering, _] = enumerate_wins(rules, wager);
            let spin = merge_disjoint(&non_triggering, &triggering);
            assert_eq!(
                (choice.rtp, choice.max_win),
                (Rtp::compute_for_wager(machine, wager).get_total(), Some(spin.get_max_win())),
                "{case}"
            );
            assert_eq!(choice.playable, choice.rtp.unwrap() < 1.0 + 1e-9, "{case}");
            assert_close(choice.hit_frequency.unwrap(), spin.compute_hit_frequency(), case);
            assert_close(
                choice.std_dev.unwrap() + 1.0,
                spin.compute_std_dev() / wager.get_total_bet() as f64 + 1.0,
                case,
            );
        }
    });
}

#[test]
fn share_probabilities_are_per_payline_or_per_spin() {
    check_random_machines(800..950, |rules, machine, wager, case| {
        let spins = rules
            .iter_stop_combinations()
            .map(|(stops, probability)| (rules.evaluate_spin(&stops, 1, wager.line_bet), probability))
            .collect_vec();
        let sum_probability = |predicate: fn(&crate::plain::ReferenceSpin) -> bool| {
            spins.iter().filter(|spin| predicate(&spin.0)).map(|spin| spin.1).sum()
        };
        let pays = compute_par_sheet(machine, wager).pays;
        let sum_share_probabilities =
            |kind| pays.iter().filter(|share| share.kind == kind).map(|share| share.chance).sum();
        assert_close(sum_share_probabilities(RtpShareKind::Line), sum_probability(|spin| spin.line_wins[0] > 0), case);
        assert_close(
            sum_share_probabilities(RtpShareKind::Scatter),
            sum_probability(|spin| spin.scatter_win > 0),
            case,
        );
        assert_close(sum_share_probabilities(RtpShareKind::Pool), sum_probability(|spin| spin.wins_jackpot), case);
    });
}

#[test]
fn jackpot_probability_matches_enumeration_with_stacked_symbols() {
    let strips: [&[&str]; 3] = [&["j", "j", "j", "a", "b"], &["j", "a", "j", "b", "a", "j"], &["a", "j", "j", "b"]];
    let paylines: [[isize; 3]; 5] = [[0, 0, 0], [-1, -1, -1], [1, 1, 1], [-1, 0, 1], [1, 0, -1]];
    let stop_combinations = strips.iter().map(|strip| 0..strip.len() as isize).multi_cartesian_product().collect_vec();
    let is_filled = |stops: &[isize], offsets: &[isize; 3]| {
        itertools::izip!(strips, stops, offsets)
            .all(|(strip, stop, offset)| strip[(stop + offset).rem_euclid(strip.len() as isize) as usize] == "j")
    };
    for (half_stops_weight, full_stop_probability) in [(1, 1.0f64), (41, 0.8)] {
        let machine = parse_game(&format!(
            "name = 'stacked'\nreels = {strips:?}\nlines = {paylines:?}\nhalf_stops_weight = {half_stops_weight}
            progressive = {{ pool = 'p', percent = 1, symbol = 'j' }}"
        ));
        let enumerate_probability = |line_count: usize| {
            let is_jackpot = |stops: &&Vec<isize>| paylines[..line_count].iter().any(|line| is_filled(stops, line));
            let jackpot_count = stop_combinations.iter().filter(is_jackpot).count();
            full_stop_probability.powi(3) * jackpot_count as f64 / stop_combinations.len() as f64
        };
        for line_count in 1..=paylines.len() {
            let actual = compute_jackpot_probability(machine.get_definition(), line_count);
            assert_close(actual, enumerate_probability(line_count), format!("{line_count} paylines"));
        }
        assert!(enumerate_probability(5) < 0.9 * 5.0 * enumerate_probability(1), "the paylines must overlap");
    }
}
