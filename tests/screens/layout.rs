//! Geometry, the two writers, and the meshes.

use itertools::{Itertools, iproduct};
use minislots::common::Money;
use minislots::formspec::{Coordinates, Element, Form, Rect, Texture, Viewport};
use minislots::games::reel_slots::view::{Anticipation, MachineRenderer, Scene, TicketView};

use crate::support::*;

fn iter_renderers() -> impl Iterator<Item = MachineRenderer> {
    let bonus = "min_bonus = 3\nbonus = { kind = 'wheel', prizes = [[1, 1], [20, 1], [300, 1]] }";
    iproduct!(3..=8, 3..=5)
        .map(move |(reel_count, row_count)| create_renderer(reel_count, row_count, bonus, &[]))
        .chain(BUILT_IN_MACHINES.map(load_built_in))
}

#[test]
fn elements_stay_in_bounds_and_buttons_do_not_overlap_for_every_grid_size() {
    let is_overlapping = |a: &Rect, b: &Rect| {
        a.x + 1e-9 < b.get_right()
            && b.x + 1e-9 < a.get_right()
            && a.y + 1e-9 < b.get_bottom()
            && b.y + 1e-9 < a.get_bottom()
    };
    for form in iter_renderers().flat_map(|renderer| render_all_screens(&renderer)) {
        let mut buttons = Vec::new();
        for element in &form.elements {
            let (Element::Button { rect, .. } | Element::Image { rect, .. } | Element::Model { rect, .. }) = element
            else {
                continue;
            };
            assert!(
                rect.x > -0.01
                    && rect.y > -0.01
                    && rect.get_right() < form.width + 0.01
                    && rect.get_bottom() < form.height + 0.01,
                "{element:?}"
            );
            buttons.extend(matches!(element, Element::Button { .. }).then_some(*rect));
        }
        assert!(!buttons.iter().array_combinations().any(|[a, b]| is_overlapping(a, b)), "{buttons:?}");
    }
}

#[test]
fn buttons_of_built_in_machines_measure_24_pixels_in_a_window_480_pixels_high() {
    for form in BUILT_IN_MACHINES.iter().flat_map(|name| render_all_screens(&load_built_in(name))) {
        assert!(form.fills_window);
        let pixels_per_iu = (480.0 / form.height.max(15.0)).min(854.0 / form.width).floor();
        for element in form.iter_elements() {
            let Element::Button { rect, name, .. } = element else { continue };
            assert!(rect.w.min(rect.h) * pixels_per_iu >= 24.0, "{name} has the bounds {rect:?}");
        }
    }
}

/// The bounds of each image and button in the client, by the formulas of its `guiFormSpecMenu.cpp`.
fn compute_client_bounds(form: &Form, coordinates: Coordinates) -> Vec<[f64; 4]> {
    let parsed =
        testbed::Form { name: String::new(), text: form.to_formspec(Viewport { coordinates, ..Viewport::default() }) };
    let compute_bounds = |element: &testbed::Element| {
        let ([x, y], [w, h]) = (element.get_pair_arg(0)?, element.get_pair_arg(1)?);
        let (spacing_x, spacing_y) = (5.0 / 4.0, 15.0 / 13.0);
        let (w, h) = match element.kind {
            _ if coordinates == Coordinates::Real => return Some([x, y, x + w, y + h]),
            "image_button" => (w * spacing_x - (spacing_x - 1.0), h * spacing_y - (spacing_y - 1.0)),
            "box" => (w * spacing_x, h * spacing_y),
            _ => (w, h),
        };
        let (x, y) = (0.375 + x * spacing_x, 0.375 + y * spacing_y);
        Some([x, y, x + w, y + h])
    };
    let element_types = ["image", "animated_image", "model", "image_button", "box"];
    parsed
        .parse_elements()
        .iter()
        .filter(|element| element_types.contains(&element.kind))
        .filter_map(compute_bounds)
        .collect()
}

#[test]
fn real_and_legacy_coordinates_produce_same_bounds() {
    for form in iter_renderers().flat_map(|renderer| render_all_screens(&renderer)) {
        let (real, legacy) =
            (compute_client_bounds(&form, Coordinates::Real), compute_client_bounds(&form, Coordinates::Legacy));
        assert!(!real.is_empty());
        for (a, b) in real.iter().zip_eq(&legacy) {
            assert!(
                a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.007 * form.width),
                "{a:?} and {b:?} in {}",
                form.width
            );
        }
    }
}

#[test]
fn every_geometry_field_changes_a_screen() {
    let source = std::fs::read_to_string(get_project_root().join("machines/golden7s.toml")).unwrap();
    let geometry: toml::Table = toml::from_str::<toml::Table>(&source).unwrap()["geometry"].clone().try_into().unwrap();
    let help =
        "paytable_desc = [['@a', 'one'], '@wrap', ['two']]\npaylines_desc = ['one', '@1 1', 'two', '@wrap', '@1 2']";
    let render_with_geometry = |geometry: &toml::Table| {
        render_all_screens(&create_renderer(3, 3, &format!("{help}\n[geometry]\n{geometry}"), &[]))
    };
    let baseline = render_with_geometry(&geometry);
    assert_eq!(geometry.len(), 44);
    for (field, value) in &geometry {
        let mut changed = geometry.clone();
        changed[field] = (value.clone().try_into::<f64>().unwrap() + 0.25).into();
        assert!(render_with_geometry(&changed) != baseline, "{field} does not affect any screen");
    }
}

#[test]
fn model_has_one_texture_per_material_of_a_listed_mesh() {
    for renderer in iter_renderers() {
        for element in render_all_screens(&renderer).iter().flat_map(Form::iter_elements) {
            let Element::Model { mesh, textures, .. } = element else { continue };
            let file =
                renderer.iter_meshes().find(|file| file.name == *mesh).expect("the renderer lists the model's mesh");
            assert_eq!(file.bytes.windows(4).filter(|tag| tag == b"TRIS").count(), textures.len());
        }
    }
}

#[test]
fn spin_animation_ends_on_result_symbols() {
    let renderer = load_built_in("golden7s");
    let (from, to) = (renderer.get_initial_stops(), renderer.get_game().parse_stops(&[1.0, 7.5, 16.0]).unwrap());
    let spinning = renderer.render_main_screen(
        &Scene::Spinning { from: &from, to: &to, speed: 1.0, anticipation: Anticipation::default() },
        &create_console(),
    );
    let get_symbol_name = |texture: &Texture| {
        texture.trim_start_matches("minislots_golden7s_symbol_").trim_end_matches(".png").to_owned()
    };
    let list_final_symbols = |element: &Element| match element {
        Element::Model { textures, .. } => Some(textures.iter().rev().take(4).map(get_symbol_name).join(" ")),
        _ => None,
    };
    // A whole stop has one extra symbol above the window, for the overshoot; a half stop shows all four.
    assert_eq!(
        spinning.iter_elements().filter_map(list_final_symbols).collect_vec(),
        ["melon bonus bar lemon", "melon 2bar lemon wild", "777 melon bonus bar"]
    );
}

#[test]
fn ticket_shows_amount_in_words_and_date() {
    for (cents, expected_words) in [
        (5, "zero Minegeld and 05/100"),
        (1900, "nineteen Minegeld"),
        (10_100, "one hundred one Minegeld"),
        (123_450, "one thousand two hundred thirty-four Minegeld and 50/100"),
        (100_004_000, "one million forty Minegeld"),
        (Money::MAX.cents(), "ten trillion Minegeld"),
    ] {
        let ticket = TicketView {
            casino_name: String::new(),
            amount: Money::from_cents(cents),
            timestamp: 1_798_884_900,
            serial: String::new(),
        };
        let texts =
            collect_labels(&load_built_in("golden7s").render_main_screen(&Scene::Ticket(&ticket), &create_console()))
                .into_iter()
                .map(|(text, _)| text)
                .collect_vec();
        assert!(
            texts.contains(&expected_words.to_owned()) && texts.contains(&"2027-01-02 10:15 UTC".to_owned()),
            "{texts:?}"
        );
    }
}
