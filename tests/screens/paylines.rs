//! Payline overlays: their texture memory in the client, and that the slices cover the whole payline.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use minislots::formspec::{Element, Form, Rect};
use minislots::games::reel_slots::mechanics::{LineWin, SpinDetails};
use minislots::games::reel_slots::view::parts::{LINE_PIXELS_PER_IU, Part};
use minislots::games::reel_slots::view::{MachineRenderer, ResultStyle, Scene};

use crate::support::*;

/// The bounds and textures of the overlay slices in `form`.
fn iter_segments(form: &Form) -> impl Iterator<Item = (Rect, &str)> {
    form.iter_elements().filter_map(|element| match element {
        Element::Image { rect, texture } if texture.contains("overlay_line") => Some((*rect, &**texture)),
        _ => None,
    })
}

fn count_covering_segments(segments: &[(Rect, &str)], (x, y): (f64, f64)) -> usize {
    segments
        .iter()
        .filter(|(rect, ..)| (rect.x..rect.get_right()).contains(&x) && (rect.y..rect.get_bottom()).contains(&y))
        .count()
}

/// The main screen with a win on `line_number` that ends at the 1-based `last_reel`.
fn render_line_win(renderer: &MachineRenderer, line_number: usize, last_reel: usize) -> Form {
    let line_wins = vec![LineWin { line: line_number, amount: 1, reels: (1..=last_reel).collect() }];
    let (stops, details) = (renderer.get_initial_stops(), SpinDetails { line_wins, ..SpinDetails::default() });
    let scene = Scene::Result { stops: &stops, details: &details, style: ResultStyle::Static };
    renderer.render_main_screen(&scene, &create_console())
}

/// The total pixel count of the distinct overlay textures on the main screen.
fn count_overlay_pixels(renderer: &MachineRenderer) -> u32 {
    let machine = renderer.get_game().get_definition();
    let forms = iproduct!(1..=machine.paylines.len(), 2..=machine.count_reels())
        .map(|(line_number, last_reel)| render_line_win(renderer, line_number, last_reel))
        .collect_vec();
    let names: BTreeSet<_> = forms.iter().flat_map(iter_segments).map(|(_, texture)| texture).collect();
    let parse_area = |name: &str| -> u32 {
        let size =
            name.strip_prefix("[combine:").expect("the overlay is sliced with [combine").split(':').next().unwrap();
        size.split('x').map(|side| side.parse::<u32>().unwrap()).product()
    };
    names.into_iter().map(parse_area).sum()
}

#[test]
fn payline_textures_stay_within_pixel_budget() {
    for (name, max_pixel_count) in [("golden7s", 1_000_000), ("golden7s_deluxe", 2_100_000), ("deep_mine", 4_000_000)] {
        let pixel_count = count_overlay_pixels(&load_built_in(name));
        assert!((1..max_pixel_count).contains(&pixel_count), "{name} has {pixel_count}");
    }
}

#[test]
fn winning_payline_ends_at_its_last_paying_reel() {
    let legacy_parts = ["reel_symbols_stopped", "overlay_line_2"];
    for renderer in
        [load_built_in("golden7s_deluxe"), create_renderer(5, 3, "", &legacy_parts), create_renderer(5, 3, "", &[])]
    {
        for last_reel in 2..=4 {
            let form = render_line_win(&renderer, 2, last_reel);
            let right_edges = form.iter_elements().filter_map(|element| match element {
                Element::Image { rect, texture } if texture.contains("_line_") => Some(rect.get_right()),
                _ => None,
            });
            let reel = renderer.get_game().get_definition().geometry.get_reel_rect(last_reel - 1);
            let end_x = right_edges.reduce(f64::max).unwrap();
            assert!((reel.get_center().0 - 0.01..reel.get_right()).contains(&end_x), "{end_x} is not on {reel:?}");
        }
    }
}

#[test]
fn paylines_screen_requests_overlays_at_thumbnail_size() {
    let renderer = load_built_in("golden7s_deluxe");
    let form = renderer.render_paylines(renderer.get_game().create_wager(None, None).unwrap());
    let parse_area = |(_, texture): (Rect, &str)| -> u32 {
        texture.split_once("^[resize:").unwrap().1.split('x').map(|side| side.parse::<u32>().unwrap()).product()
    };
    let pixel_counts = iter_segments(&form).map(parse_area).collect_vec();
    assert!(pixel_counts.len() == 15 && pixel_counts.iter().sum::<u32>() < 300_000, "{pixel_counts:?}");
}

#[test]
fn slices_cover_every_visible_pixel_of_built_in_overlays() {
    for name in BUILT_IN_MACHINES {
        let renderer = load_built_in(name);
        let forms = render_all_screens(&renderer);
        for line_number in 1..=renderer.get_game().get_definition().paylines.len() {
            let file = Part::OverlayLine(line_number).to_file_name(name);
            let slices = iter_segments(&forms[0]).filter(|(_, texture)| texture.contains(&file)).collect_vec();
            let overlay = image::open(get_project_root().join("textures").join(&file)).unwrap().into_rgba8();
            for (x, y, _) in overlay.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
                let [x, y] = [x, y].map(|pixel| (f64::from(pixel) + 0.5) / LINE_PIXELS_PER_IU);
                assert_eq!(count_covering_segments(&slices, (x, y)), 1, "{file} at {x}, {y}");
            }
        }
    }
}

#[test]
fn slices_cover_path_through_cell_centers_for_every_grid_size() {
    for (reel_count, row_count) in iproduct!(3..=8, 3..=5) {
        let renderer = create_renderer(reel_count, row_count, "", &["overlay_line_2"]);
        let (machine, forms) = (renderer.get_game().get_definition(), render_all_screens(&renderer));
        let slices = iter_segments(&forms[0]).filter(|(_, texture)| texture.contains("overlay_line_2")).collect_vec();
        let centers = (0..reel_count)
            .map(|reel| machine.geometry.get_cell_rect(reel, machine.paylines[1][reel].into()).get_center());
        for (((x, y), (to_x, to_y)), step, y_offset) in iproduct!(centers.tuple_windows(), 0..=20, [-0.33, 0.33]) {
            let fraction = f64::from(step) / 20.0;
            let point = (x + (to_x - x) * fraction, y + (to_y - y) * fraction + y_offset);
            assert_eq!(count_covering_segments(&slices, point), 1, "{point:?} on {reel_count} x {row_count}");
        }
    }
}

#[test]
fn overlay_of_legacy_strip_machine_is_not_sliced() {
    let renderer = create_renderer(3, 3, "", &["reel_symbols_stopped", "overlay_line_1", "overlay_line_2"]);
    let upper = renderer.get_game().get_definition().geometry.upper_section;
    assert_eq!(iter_segments(&render_all_screens(&renderer)[0]).map(|(rect, ..)| rect).collect_vec(), [upper, upper]);
}
