use itertools::{Itertools, iproduct};
use minislots::games::lever_slots::rules::{LeverSlotsRules, Pattern};
use proptest::prelude::*;

use crate::{EPSILON, any_limit, any_value_of, create_proptest_config, create_seeded_rng, create_settings};

fn format_symbol_list(count: usize) -> String {
    (1..count).map(|n| format!("a:b{n}")).chain(["minislots:station_slots_diamond".into()]).join(",")
}

/// Enumerates every screen, independently of the screen classes that the rules use.
fn enumerate_rtp(rules: &LeverSlotsRules, symbols: usize) -> f64 {
    let (cells, hit) = ((rules.reel_count * rules.row_count) as i32, 1.0 / symbols as f64);
    let share = |screen: u32| {
        let count = screen.count_ones() as i32;
        hit.powi(count)
            * (1.0 - hit).powi(cells - count)
            * rules.compute_payout(rules.find_best_match(screen).multiplier).as_mg()
    };
    (0..1 << cells).map(share).sum::<f64>() / rules.price.as_mg()
}

#[test]
fn every_size_has_the_target_rtp() {
    for size in iproduct!(3..=8, 1..=2) {
        let rules = LeverSlotsRules::new(&create_settings(&[]), size);
        assert!((0.9499..=0.95).contains(&rules.compute_rtp()), "{size:?}: {}", rules.compute_rtp());
        assert!((rules.compute_rtp() - enumerate_rtp(&rules, 6)).abs() < EPSILON, "{size:?}");
    }
}

#[test]
fn the_plugins_symbols_and_paytable_have_an_rtp_of_half_a_percent() {
    let unscaled =
        create_settings(&[("slots.target-return", &0), ("slots.blocks.reel-options", &format_symbol_list(18))]);
    assert!((LeverSlotsRules::new(&unscaled, (3, 1)).compute_rtp() - 27.5 / 5832.0).abs() < EPSILON);
}

#[test]
fn the_best_match_of_two_rows_pays() {
    let rules = LeverSlotsRules::new(&create_settings(&[("slots.target-return", &0)]), (3, 2));
    let cases = [
        (0b000_001, Pattern::Anywhere, 0.0),
        (0b001_011, Pattern::Anywhere, 2.0),
        (0b000_111, Pattern::TopLine, 2.0 * 1.15),
        (0b111_000, Pattern::BottomLine, 2.0 * 1.15),
        (0b010_101, Pattern::Zigzag, 2.0 * 1.45),
        (0b101_010, Pattern::Zigzag, 2.0 * 1.45),
        (0b001_111, Pattern::Anywhere, 5.0),
        (0b111_111, Pattern::FullScreen, 30.0 * 2.0),
    ];
    for (screen, pattern, pay) in cases {
        let best_match = rules.find_best_match(screen);
        assert!(
            best_match.pattern == pattern && (best_match.multiplier - pay * 1.35).abs() < EPSILON,
            "{best_match:?}"
        );
    }
}

#[test]
fn reels_stop_from_left_to_right_on_the_drawn_symbols() {
    let rules = LeverSlotsRules::new(&create_settings(&[]), (4, 2));
    let spin = rules.draw_spin(&mut create_seeded_rng(2));
    assert_eq!([4.9, 5.0, 5.7, 6.3, 6.9].map(|elapsed| rules.count_stopped_reels(elapsed)), [0, 1, 2, 3, 4]);
    assert_eq!(
        (0..8).map(|cell| rules.get_displayed_symbol(&spin, cell, rules.get_spin_seconds())).collect_vec(),
        spin.screen
    );
}

#[test]
fn the_simulated_rtp_matches_the_exact_rtp() {
    let (rules, mut rng) = (LeverSlotsRules::new(&create_settings(&[]), (3, 1)), create_seeded_rng(4));
    let paid: f64 = (0..40_000).map(|_| rules.draw_spin(&mut rng).win.as_mg()).sum();
    // One spin's standard deviation is 4.4 prices, so this allows three standard errors.
    assert!((paid / 4e6 - rules.compute_rtp()).abs() < 0.066, "{paid}");
}

proptest! {
    #![proptest_config(create_proptest_config(400))]

    #[test]
    fn no_setting_gives_an_rtp_above_100_percent(
        size in (3..=8u8, 1..=2u8),
        count in prop_oneof![1..=3usize, 1..=64usize],
        target in any_value_of("slots.target-return"),
        table in [(); 16].map(|()| any_value_of("slots.payout-multipliers.1")),
        cap in any_limit(),
        price in prop_oneof![Just("0.01"), Just("100"), Just("10,000,000,000,000")],
    ) {
        let (paths, symbols) = ((1..=16).map(|n| format!("slots.payout-multipliers.{n}")).collect_vec(), format_symbol_list(count));
        let mut changes: Vec<(&str, &dyn ToString)> = vec![
            ("slots.blocks.reel-options", &symbols),
            ("slots.target-return", &target),
            ("slots.max-payout", &cap),
            ("slots.cost-per-spin", &price),
        ];
        changes.extend(paths.iter().zip(&table).map(|(path, pay)| (path.as_str(), pay as &dyn ToString)));
        let rules = LeverSlotsRules::new(&create_settings(&changes), size);
        prop_assert!(rules.compute_rtp() <= 1.0 + EPSILON, "{}", rules.compute_rtp());
        if size.0 * size.1 <= 10 {
            prop_assert!(enumerate_rtp(&rules, count) <= 1.0 + EPSILON);
        }
    }
}
