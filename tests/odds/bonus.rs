//! Compares long seeded runs of drawn rounds with the exact statistics.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use minislots::games::reel_slots::mechanics::{Frame, SlotMachine};
use minislots::games::reel_slots::odds::{Rtp, SessionSimulator, compute_par_sheet, simulate_rounds};

use crate::helpers::{assert_close, create_seeded_rng, get_max_lines_wager, parse_game};

const FREE_SPINS: &str = "[bonus]\nkind = 'free_spins'\nspins = 3\nmultiplier = 2";
const RETRIGGER: &str = "[bonus]\nkind = 'free_spins'\nspins = 3\nmultiplier = 2\nretrigger = true";
const WHEEL: &str = "[bonus]\nkind = 'wheel'\nprizes = [[0, 3], [2, 5], [20, 1]]";
const PICK: &str = "[bonus]\nkind = 'pick'\nprizes = [0, 0, 0, 1, 3, 12]\npicks = 2";

/// About one spin in seven triggers the bonus, so that it affects every statistic.
fn create_machine(bonus: &str) -> SlotMachine {
    parse_game(&format!(
        "name = 'b'\nsymbols = ['a', 'b', 'bonus', 'c', 'a', 'scatter', 'b', 'd', 'wild', 'c', 'd', 'e']
        lines = [[0, 0, 0], [-1, 0, 1]]\nbetbuttons = [2]\nhalf_stops_weight = 11\nscatter_pays = {{ 3 = 4 }}\nmin_bonus = 2
        runs = {{ a = {{ 3 = 9 }}, b = {{ 2 = 1, 3 = 5 }} }}\n{bonus}"
    ))
}

#[test]
fn drawn_rounds_match_the_exact_statistics_for_each_bonus_kind() {
    const ROUND_COUNT: usize = 250_000;
    // Correlates retriggers with the largest wins.
    let correlated = format!("matches = [[30, 'bonus', '*', '*'], [30, '*', 'bonus', '*']]\n{RETRIGGER}");
    for bonus in [FREE_SPINS, RETRIGGER, &correlated, WHEEL, PICK] {
        let machine = create_machine(bonus);
        let (wager, mut rng) = (get_max_lines_wager(&machine), create_seeded_rng(5));
        let par_sheet = compute_par_sheet(&machine, wager);
        let wins = (0..ROUND_COUNT)
            .map(|_| machine.draw_round(&mut rng, wager).get_win() as f64 / wager.get_total_bet() as f64)
            .collect_vec();
        // Each statistic is a mean, and must lie within four of its standard errors.
        let assert_mean_matches = |name: &str, exact: f64, value: &dyn Fn(f64) -> f64| {
            let mean = wins.iter().map(|win| value(*win)).sum::<f64>() / ROUND_COUNT as f64;
            let error = wins.iter().map(|win| (value(*win) - mean).powi(2)).sum::<f64>().sqrt() / ROUND_COUNT as f64;
            assert!((mean - exact).abs() < 4.0 * error, "{name}: {mean} for {exact}, with {bonus}");
        };
        let (rtp, round) = (par_sheet.rtp.unwrap(), par_sheet.with_bonus.unwrap());
        assert!(par_sheet.returns.bonus.unwrap() > 0.4 * rtp);
        assert_mean_matches("RTP", rtp, &|win| win);
        assert_mean_matches("hit frequency", round.hit_frequency, &|win| f64::from(win > 0.0));
        assert_mean_matches("variance", round.std_dev.powi(2), &|win| (win - rtp).powi(2));
    }
}

#[test]
fn free_spins_are_scored_like_paid_ones_and_each_retrigger_adds_its_spins() {
    let (machine, mut rng) = (create_machine(RETRIGGER), create_seeded_rng(1));
    let (wager, mut max_spin_count) = (get_max_lines_wager(&machine), 0);
    for round in (0..2000).map(|_| machine.draw_round(&mut rng, wager)) {
        assert_eq!(round.bonus.is_some(), round.score.triggers_bonus);
        if round.bonus.is_none() {
            continue;
        }
        let spins = round.get_feature_frames().iter().filter_map(Frame::as_spin).collect_vec();
        let scores = spins.iter().map(|spin| machine.score_spin(&spin.stops, wager)).collect_vec();
        assert_eq!(spins.len(), 3 + 3 * scores.iter().filter(|score| score.triggers_bonus).count());
        assert!(spins.iter().zip(scores).all(|(spin, score)| spin.get_win() == 2 * score.get_total_win()));
        max_spin_count = max_spin_count.max(spins.len());
    }
    assert!(max_spin_count >= 9);
}

#[test]
fn simulation_is_deterministic_and_its_interval_covers_the_rtp_with_bonus_and_pool() {
    for bonus in [RETRIGGER, "bonus_mean = 12.5", "[progressive]\npool = 'p'\npercent = 7\nsymbol = 'e'"] {
        let machine = create_machine(bonus);
        let run_simulation = |seed, thread_count| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
            pool.install(|| simulate_rounds(&machine, get_max_lines_wager(&machine), 140_000, seed, |_| ()))
        };
        let (first, par_sheet) = (run_simulation(1, 1), compute_par_sheet(&machine, get_max_lines_wager(&machine)));
        assert_eq!(first, run_simulation(1, 3));
        assert_ne!(first.rtp, run_simulation(2, 2).rtp);
        let [low, high] = first.interval.unwrap();
        assert!((first.rtp.unwrap() - par_sheet.rtp.unwrap()).abs() < high - low && high - low < 0.04, "{first:?}");
        assert!((first.hit_frequency - par_sheet.hit_frequency).abs() < 0.004 && first.max_win == par_sheet.max_win);
        assert!((first.std_dev / par_sheet.std_dev - 1.0).abs() < 0.03);
    }
}

#[test]
fn callback_rtp_uses_the_declared_mean_and_is_too_high_without_one() {
    let (declared, undeclared) =
        (create_machine("initiate_bonus = true\nbonus_mean = 6"), create_machine("initiate_bonus = true"));
    let wager = get_max_lines_wager(&declared);
    assert_close(
        Rtp::compute_for_wager(&declared, wager).bonus.unwrap(),
        declared.get_bonus_probability() * 6.0 / 4.0,
        "the mean is in Mg",
    );
    assert!(Rtp::compute_for_wager(&undeclared, wager).is_too_high());
    assert_eq!(
        (compute_par_sheet(&undeclared, wager).rtp, simulate_rounds(&undeclared, wager, 100, 1, |_| ()).rtp),
        (None, None)
    );
}

#[test]
fn bonus_mean_per_bet_gives_the_same_rtp_at_every_line_bet() {
    let machine = create_machine("initiate_bonus = true\nbonus_mean_per_bet = 6.25");
    for (line_count, line_bet) in [(1, 1), (2, 1), (2, 2), (2, 7)] {
        let wager = machine.create_wager(Some(line_count), Some(line_bet)).unwrap();
        let expected = machine.get_bonus_probability() * 6.25 / line_count as f64;
        assert_close(Rtp::compute_for_wager(&machine, wager).bonus.unwrap(), expected, format!("{wager:?}"));
    }
    // At a line bet of 2, 6.25 per line bet equals a fixed mean of 12.5.
    let (fixed, wager) = (create_machine("initiate_bonus = true\nbonus_mean = 12.5"), get_max_lines_wager(&machine));
    assert_eq!(simulate_rounds(&machine, wager, 1000, 1, |_| ()), simulate_rounds(&fixed, wager, 1000, 1, |_| ()));
}

#[test]
fn callback_receives_the_line_bet_unless_its_mean_is_fixed() {
    for (field, receives_line_bet) in [("bonus_mean = 6", false), ("bonus_mean_per_bet = 6", true), ("", true)] {
        let (machine, mut rng) = (create_machine(&format!("initiate_bonus = true\n{field}")), create_seeded_rng(1));
        let round = (0..1000)
            .map(|_| machine.draw_round(&mut rng, get_max_lines_wager(&machine)))
            .find(|round| round.score.triggers_bonus);
        assert_eq!(round.unwrap().get_feature_frames(), [Frame::Callback { receives_line_bet }], "{field}");
    }
}

#[test]
fn frames_are_the_paid_spin_then_the_bonus_then_the_jackpot_and_sum_to_the_win() {
    for bonus in [RETRIGGER, WHEEL, PICK] {
        let machine = create_machine(&format!("{bonus}\n[progressive]\npool = 'p'\npercent = 1\nsymbol = 'b'"));
        let (wager, mut rng, mut combined_count) = (get_max_lines_wager(&machine), create_seeded_rng(4), 0);
        for round in (0..5000).map(|_| machine.draw_round(&mut rng, wager)) {
            let frames = round.to_frames();
            let bonus_frames = &frames[1..frames.len() - usize::from(round.score.hits_jackpot)];
            assert_eq!(frames[0], Frame::PaidSpin(machine.create_spin(round.stops, wager)));
            assert_eq!(frames.last() == Some(&Frame::Jackpot), round.score.hits_jackpot);
            assert!(bonus_frames.iter().all(Frame::is_bonus) && bonus_frames.is_empty() != round.score.triggers_bonus);
            assert_eq!(frames.iter().map(Frame::get_win).sum::<u64>(), round.get_win());
            for spin in frames.iter().filter_map(Frame::as_spin) {
                let details = machine.describe_spin(spin, wager);
                let line_win: u64 = details.line_wins.iter().map(|win| win.amount).sum();
                assert_eq!(line_win + details.scatter_win, spin.get_win());
            }
            combined_count += usize::from(round.score.triggers_bonus && round.score.hits_jackpot);
        }
        assert!(combined_count > 0, "no round has both a bonus and a jackpot");
    }
}

#[test]
fn simulated_sessions_match_the_exact_statistics() {
    let machine = create_machine(WHEEL);
    let par_sheet = compute_par_sheet(&machine, get_max_lines_wager(&machine));
    let sessions = SessionSimulator::new(&machine, get_max_lines_wager(&machine), &par_sheet);
    let (rtp, error) = (par_sheet.rtp.unwrap(), par_sheet.with_bonus.unwrap().std_dev / 1000.0);
    // After a million spins the observed RTP is normally distributed.
    for (actual, deviations) in
        sessions.sample_rtp_percentiles(1_000_000).percentiles.into_iter().zip([-1.645, -0.674, 0.0, 0.674, 1.645])
    {
        assert!(((actual - rtp) / error - deviations).abs() < 0.2, "{actual} for {rtp} at {deviations}");
    }
    // The mean session length is the bankroll divided by the house edge.
    let session_lengths = &sessions.sample_session_lengths(&[20], 100_000)[0];
    let mean = session_lengths.iter().sum::<u64>() as f64 / session_lengths.len() as f64;
    assert!(session_lengths[0] >= 20 && (mean * (1.0 - rtp) / 20.0 - 1.0).abs() < 0.15, "{mean} at {rtp}");
}

#[test]
fn sessions_count_only_net_wins_as_profit_and_end_when_the_bankroll_is_empty() {
    let create_sessions = |pay: u64| {
        let machine = parse_game(&format!(
            "name = 'coin'\nreels = [['a', 'b'], ['a'], ['a']]\nlines = [[0, 0, 0]]\nhalf_stops_weight = 1\nruns = {{ a = {{ 3 = {pay} }} }}"
        ));
        SessionSimulator::new(
            &machine,
            get_max_lines_wager(&machine),
            &compute_par_sheet(&machine, get_max_lines_wager(&machine)),
        )
    };
    // In two spins at even money, one win breaks even and two make a profit.
    assert!((create_sessions(2).sample_rtp_percentiles(2).profitable_fraction - 0.25).abs() < 0.04);
    assert!((create_sessions(3).sample_rtp_percentiles(2).profitable_fraction - 0.75).abs() < 0.04);
    let session_lengths = create_sessions(0).sample_session_lengths(&[1, 5, 50], 20);
    assert_eq!(session_lengths.iter().flatten().dedup().collect_vec(), [&1, &5, &20]);
}

#[test]
fn simulation_reports_std_dev_interval_and_event_counts() {
    let machine = create_machine(&format!(
        "matches = [[40, '*', '*', '*']]\n{WHEEL}\n[progressive]\npool = 'p'\npercent = 1\nsymbol = 'a'"
    ));
    let (wager, spins, completed_spins) = (get_max_lines_wager(&machine), 200_000, AtomicU64::new(0));
    let simulation =
        simulate_rounds(&machine, wager, spins, 3, |count| _ = completed_spins.fetch_add(count, Ordering::Relaxed));
    let par_sheet = compute_par_sheet(&machine, wager);
    assert_eq!(completed_spins.into_inner(), spins);
    let assert_near =
        |actual: f64, expected: f64| assert!((actual / expected - 1.0).abs() < 0.1, "{actual} for {expected}");
    let [low, high] = simulation.interval.unwrap();
    assert_near(simulation.std_dev, par_sheet.std_dev);
    assert_near(high - low, 2.0 * 1.96 * par_sheet.with_bonus.unwrap().std_dev / (spins as f64).sqrt());
    assert_near(low.midpoint(high) - par_sheet.returns.lines, par_sheet.rtp.unwrap() - par_sheet.returns.lines);
    assert_near(simulation.bonus_rounds as f64, par_sheet.bonus_chance * spins as f64);
    assert_near(simulation.jackpots as f64, 2.0 * par_sheet.pays.last().unwrap().chance * spins as f64);
}

#[test]
fn pay_names_abbreviate_runs_and_list_other_cells() {
    let machine = create_machine(
        "matches = [[1, 'c', 'c', '*'], [2, 'c', '*', '*'], [3, 'c', 'c', 'd'], [4, '*', '*', ['d', 'e']]]",
    );
    let names =
        compute_par_sheet(&machine, get_max_lines_wager(&machine)).pays.into_iter().map(|share| share.name).join(", ");
    assert_eq!(names, "2 x c, c * *, c c d, * * d/e, 3 x a, 2 x b, 3 x b, 3 x scatter");
}
