//! The presentation of a win: marks, amounts, count-ups, tiers and anticipation.

use itertools::{Itertools, iproduct};
use minislots::common::Money;
use minislots::formspec::{Element, Form, Rect, Viewport};
use minislots::games::reel_slots::mechanics::Stops;
use minislots::games::reel_slots::view::parts::ButtonState;
use minislots::games::reel_slots::view::{
    BarMode, ConsoleView, ControlStates, MachineRenderer, ResultStyle, Scene, WinBreakdown, WinTier, select_spin_sound,
};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::support::*;

/// Deluxe's stops with these symbols in the middle row.
fn find_stops(renderer: &MachineRenderer, symbols: [&str; 5]) -> Stops {
    let machine = renderer.get_game().get_definition();
    let find_stop = |name| machine.strips[0].iter().position(|symbol| Some(*symbol) == machine.find_symbol(name));
    renderer.get_game().parse_stops(&symbols.map(|name| find_stop(name).unwrap() as f64 + 1.0)).unwrap()
}

fn render_result(renderer: &MachineRenderer, stops: &Stops, style: ResultStyle) -> Form {
    let (game, wager) = (renderer.get_game(), renderer.get_game().create_wager(Some(1), Some(25)).unwrap());
    let details = game.describe_spin(&game.create_spin(*stops, wager), wager);
    renderer.render_main_screen(&Scene::Result { stops, details: &details, style }, &create_console())
}

/// The bounds and mesh name of each model whose first texture contains `part`.
fn collect_models<'a>(form: &'a Form, part: &str) -> Vec<(Rect, &'a str)> {
    let get_model = |element: &'a Element| match element {
        Element::Model { rect, mesh, textures, .. } if textures[0].contains(part) => Some((*rect, mesh.as_str())),
        _ => None,
    };
    form.iter_elements().filter_map(get_model).collect()
}

/// The glyphs of all numbers in `form`, with a space for each run of other textures.
fn read_glyphs(form: &Form) -> String {
    let get_character = |texture: &str| match texture.trim_end_matches(".png").split_once("_glyph_") {
        Some((_, "comma")) => ',',
        Some((_, "point")) => '.',
        Some((_, "percent")) => '%',
        Some((_, digit)) => digit.chars().next_back().unwrap(),
        None => ' ',
    };
    collect_textures(form).into_iter().map(get_character).collect::<String>().split_whitespace().join(" ")
}

#[test]
fn winning_cells_are_marked_and_pulse_above_the_dimmed_reels() {
    let renderer = load_built_in("golden7s_deluxe");
    let stops = find_stops(&renderer, ["3bar", "wild", "3bar", "cherry", "77"]);
    let geometry = &renderer.get_game().get_definition().geometry;
    let expected_cells = [0, 1, 2].map(|reel| geometry.get_cell_rect(reel, 1));
    for (style, expected_pulse_count) in [(ResultStyle::Animated, 3), (ResultStyle::Static, 0)] {
        let form = render_result(&renderer, &stops, style);
        let is_dimming =
            |element: &&Element| matches!(element, Element::Box { rect, .. } if *rect == geometry.get_reel_area());
        let marks =
            form.elements.iter().skip_while(|element| !is_dimming(element)).filter_map(|element| match element {
                Element::AnimatedImage { rect, .. } => Some(*rect),
                _ => None,
            });
        assert_eq!(marks.collect_vec(), expected_cells);
        assert_eq!(collect_models(&form, "_symbol_").len(), expected_pulse_count);
        assert_eq!(collect_textures(&form).iter().filter(|texture| texture.contains("_symbol_")).count(), 15);
        assert_eq!(read_glyphs(&form), "1,250 0 0", "the line's amount, the balance and the bet");
    }
}

#[test]
fn count_up_has_a_mesh_for_each_digit_that_ends_on_that_digit() {
    let renderer = load_built_in("golden7s_deluxe");
    let list_meshes = |cents| {
        let scene = Scene::Celebration { tier: WinTier::Big, amount: Money::from_cents(cents), caption: "".into() };
        let form = renderer.render_main_screen(&scene, &create_console());
        collect_models(&form, "_counter").into_iter().map(|(_, mesh)| mesh.to_owned()).collect_vec()
    };
    let (meshes, other_meshes) = (list_meshes(187_500_375), list_meshes(187_900_375));
    assert_eq!(meshes.len(), 9);
    assert_eq!(meshes.iter().zip(&other_meshes).positions(|(a, b)| a != b).collect_vec(), [3]);
    assert_eq!((&meshes[2], &meshes[3]), (&meshes[7], &meshes[8]));
}

#[test]
fn display_and_sign_have_separators() {
    let renderer = load_built_in("golden7s_deluxe");
    let (balance, stake) = (Money::from_cents(187_500_375), Money::from_mg(1000));
    let console = ConsoleView { balance, stake, rtp: Some(0.50876), ..create_console() };
    let form =
        renderer.render_main_screen(&Scene::Idle { stops: &renderer.get_initial_stops(), line_count: 0 }, &console);
    assert_eq!(read_glyphs(&form), "1,875,003.75 1,000 50.9%");
    for (cents, expected) in [(5, "0.05"), (123_456, "1,234.56"), (187_500_375, "1,875,003")] {
        let mut sign = Form::default();
        let (_, textures) = renderer.render_jackpot_sign(Money::from_cents(cents)).unwrap();
        textures.into_iter().for_each(|texture| sign.add_image(Rect::default(), texture));
        assert_eq!(read_glyphs(&sign), expected);
    }
}

#[test]
fn tiers_start_at_15_40_and_100_bets() {
    let tiers = [1499, 1500, 3999, 4000, 9999, 10_000]
        .map(|cents| WinTier::from_win(Money::from_cents(cents), Money::from_mg(1)));
    let [big, mega, epic] = [WinTier::Big, WinTier::Mega, WinTier::Epic].map(Some);
    assert_eq!(tiers, [None, big, big, mega, mega, epic]);
}

#[test]
fn reels_spin_longer_only_while_a_bonus_or_jackpot_is_within_reach() {
    let renderer = load_built_in("golden7s_deluxe");
    for (symbols, expected_reels) in [
        (["jackpot", "jackpot", "7", "7", "7"], &[2][..]),
        (["jackpot", "jackpot", "jackpot", "jackpot", "7"], &[2, 3, 4]),
        (["7", "jackpot", "jackpot", "7", "7"], &[]),
        (["bonus", "bonus", "7", "7", "7"], &[2, 3]),
        (["bonus", "bonus", "bonus", "bonus", "7"], &[2, 3]),
        // Deluxe needs four bonus symbols.
        (["7", "7", "bonus", "bonus", "7"], &[]),
    ] {
        let anticipation = renderer.find_anticipation(&find_stops(&renderer, symbols), 1);
        assert_eq!(anticipation.iter_reels().collect_vec(), expected_reels, "{symbols:?}");
        let (_, cues) = select_spin_sound(renderer.get_game().get_definition(), 1.0, anticipation);
        assert_eq!(cues.iter().filter(|(name, _)| *name == "rise").count(), expected_reels.len());
    }
}

#[test]
fn anticipation_of_a_reel_depends_only_on_earlier_reels_and_has_its_meshes() {
    let mut rng = StdRng::seed_from_u64(1);
    for renderer in BUILT_IN_MACHINES.map(load_built_in) {
        let (game, line_count) = (renderer.get_game(), renderer.get_game().get_definition().paylines.len());
        let mut anticipated_count = 0;
        for (_, reel) in iproduct!(0..800, 2..game.get_definition().count_reels()) {
            let (stops, other_stops) = (game.draw_stops(&mut rng), game.draw_stops(&mut rng));
            let mixed_stops: Stops = stops.iter().take(reel).chain(other_stops.iter().skip(reel)).copied().collect();
            let [anticipation, mixed] =
                [stops, mixed_stops].map(|stops| renderer.find_anticipation(&stops, line_count));
            assert_eq!(anticipation.iter_reels().contains(&reel), mixed.iter_reels().contains(&reel));
            if !anticipation.is_empty() {
                let scene = Scene::Spinning { from: &other_stops, to: &stops, speed: 1.0, anticipation };
                let form = renderer.render_main_screen(&scene, &create_console());
                assert_eq!(collect_models(&form, "_anticipation").len(), anticipation.iter_reels().count());
                anticipated_count += 1;
            }
        }
        assert!(anticipated_count > 0);
    }
}

#[test]
fn forms_of_a_deluxe_spin_stay_within_their_byte_budget() {
    const SPIN_COUNT: usize = 500;
    let (renderer, mut rng) = (load_built_in("golden7s_deluxe"), StdRng::seed_from_u64(1));
    let (game, wager) = (renderer.get_game(), renderer.get_game().create_wager(None, None).unwrap());
    let (from, mut byte_count) = (renderer.get_initial_stops(), 0);
    let (balance, stake, pool) = (Money::from_mg(5000), wager.get_stake(), Some(Money::from_cents(1234)));
    let spin_console = ConsoleView { balance, stake, pool, bar_mode: BarMode::Skip, ..create_console() };
    let button_states = vec![ButtonState::Off; 5];
    let controls = ControlStates { line_states: button_states.clone(), bet_states: button_states, can_spin: true };
    for _ in 0..SPIN_COUNT {
        let stops = game.draw_stops(&mut rng);
        let wins =
            WinBreakdown { spin: game.describe_spin(&game.create_spin(stops, wager), wager), bonus: Money::ZERO };
        let amount = wins.get_total();
        let style = if amount < stake { ResultStyle::Static } else { ResultStyle::Total { amount, counts_up: true } };
        let anticipation = renderer.find_anticipation(&stops, wager.line_count);
        let (controls, bar_mode) = (Some(controls.clone()), BarMode::Idle);
        let result_console = ConsoleView { wins: wins.clone(), controls, bar_mode, ..spin_console.clone() };
        for form in [
            renderer.render_main_screen(
                &Scene::Spinning { from: &from, to: &stops, speed: 1.0, anticipation },
                &spin_console,
            ),
            renderer.render_main_screen(&Scene::Result { stops: &stops, details: &wins.spin, style }, &result_console),
        ] {
            byte_count += form.to_formspec(Viewport::default()).len();
        }
    }
    assert!(byte_count / SPIN_COUNT < 7700, "a spin's forms have {} bytes", byte_count / SPIN_COUNT);
}
