use itertools::Itertools;
use minislots::common::Money;
use minislots::common::position::{Facing, Pos, Pose, compute_distance};
use minislots::games::roulette::rules::{Color, RouletteRules};
use minislots::games::roulette::{RouletteShape, compute_ball_segments};
use proptest::prelude::*;

use crate::{any_limit, any_value_of, create_proptest_config, create_seeded_rng, create_settings};

#[test]
fn the_default_board_has_82_82_and_5_cells_and_pays_less_the_edge() {
    let rules = RouletteRules::new(&create_settings(&[]), 13);
    assert_eq!(Color::ALL.map(|color| rules.count_cells(color)), [82, 82, 5]);
    assert_eq!(
        Color::ALL.map(|color| rules.compute_payout(color, Money::from_mg(10)).to_plain_string()),
        ["19.20", "19.20", "336"]
    );
}

#[test]
fn a_color_with_an_rtp_above_100_percent_pays_its_odds_less_the_edge() {
    let green = |edge: bool| {
        RouletteRules::new(&create_settings(&[("allow_player_edge", &edge)]), 5).get_multiplier(Color::Green)
    };
    assert_eq!([green(false), green(true)], [24.0, 33.6]);
}

#[test]
fn the_selector_decelerates_through_adjacent_cells_and_stops_on_the_drawn_cell() {
    let spin = RouletteRules::new(&create_settings(&[]), 13).draw_spin(10.0, &mut create_seeded_rng(3));
    let path =
        |from: u32, to: u32| (from..=to).map(|n| spin.get_selector_cell(f64::from(n) / 100.0)).dedup().collect_vec();
    assert!(path(0, 300).len() > path(350, 650).len() && path(350, 650).len() > path(700, 1000).len());
    let jumps = path(0, 1000).into_iter().tuple_windows().filter(|(a, b)| ![1, 13].contains(&a.abs_diff(*b)));
    assert!(jumps.into_iter().all(|jump| jump == (168, 0)));
    assert_eq!([spin.get_selector_cell(10.0), spin.get_selector_cell(99.0)], [spin.winning_cell; 2]);
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    /// The RTP of combined bets is their weighted mean, so it suffices to check each color.
    #[test]
    fn no_setting_gives_any_bet_an_rtp_above_100_percent(
        size in prop_oneof![3..=6u8, 3..=41u8],
        percentages in [(); 3].map(|()| any_value_of("roulette.red-percent")),
        multipliers in [(); 3].map(|()| any_value_of("roulette.red-multiplier")),
        edge in any_value_of("roulette.house-edge-percent"),
        cap in any_limit(),
        cents in 1..100_000_000i64,
    ) {
        let rules = RouletteRules::new(&create_settings(&[
            ("roulette.red-percent", &percentages[0]),
            ("roulette.black-percent", &percentages[1]),
            ("roulette.green-percent", &percentages[2]),
            ("roulette.red-multiplier", &multipliers[0]),
            ("roulette.black-multiplier", &multipliers[1]),
            ("roulette.green-multiplier", &multipliers[2]),
            ("roulette.house-edge-percent", &edge),
            ("roulette.max-payout", &cap),
        ]), size);
        let board = rules.shuffle_board(&mut create_seeded_rng(0));
        prop_assert_eq!(board.len(), usize::from(size).pow(2));
        for color in Color::ALL {
            let cells = board.iter().filter(|cell| **cell == color).count() as i64;
            prop_assert!(cells >= 1);
            prop_assert!(cells * rules.compute_payout(color, Money::from_cents(cents)).cents() <= board.len() as i64 * cents);
        }
    }
}

#[test]
fn the_ball_follows_the_selector_and_rests_on_the_winning_cell() {
    let mut rng = create_seeded_rng(1);
    for (size, seconds, facing) in [(3, 60.0, Facing::East), (4, 1.0, Facing::South), (13, 10.0, Facing::North)] {
        let layout = RouletteShape { size }.create_layout(Pose { origin: Pos::from([5, 0, -7]), facing });
        let spin = RouletteRules::new(&create_settings(&[]), size).draw_spin(seconds, &mut rng);
        let segments = compute_ball_segments(&spin, &layout, 5.0);
        assert!(segments[0].delay.abs() < 1e-6);
        assert!(segments.iter().tuple_windows().all(|(a, b)| (a.delay + a.duration - b.delay).abs() < 1e-6));
        for segment in &segments {
            let time = segment.duration * 0.37;
            let [x, _, z] = [0, 1, 2].map(|axis| {
                segment.start[axis] + segment.velocity[axis] * time + segment.acceleration[axis] * time * time / 2.0
            });
            let cell_pos = layout.get_cell_pos(spin.get_selector_cell(segment.delay + time));
            assert!(compute_distance([x, 0.0, z], cell_pos.to_point()) <= 0.5 + 1e-6, "{segment:?}");
        }
        let [x, _, z] = segments.last().unwrap().start;
        assert_eq!([x, 0.0, z], layout.get_cell_pos(spin.winning_cell).to_point());
    }
}
