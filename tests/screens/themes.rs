//! Which textures the screens request.

use std::collections::BTreeSet;

use itertools::Itertools;
use minislots::formspec::PLAIN_BUTTON_TEXTURE;
use minislots::games::reel_slots::view::parts::{Part, iter_optional_parts};
use minislots::games::reel_slots::view::{MachineRenderer, list_texture_files};

use crate::support::*;

/// The file names that a machine's screens reference, including those inside texture modifiers.
fn collect_file_names(renderer: &MachineRenderer) -> BTreeSet<String> {
    let forms = render_all_screens(renderer);
    let tokens =
        forms.iter().flat_map(collect_textures).flat_map(|texture| texture.split(['^', '=', '\\', '(', ')', ':']));
    tokens.filter(|token| token.ends_with(".png")).map(str::to_owned).collect()
}

#[test]
fn built_in_machine_requests_only_its_own_textures_and_the_optional_parts() {
    let optional_files = iter_optional_parts().map(|part| part.to_file_name("default")).collect_vec();
    let shipped = list_texture_files(get_project_root());
    for name in BUILT_IN_MACHINES {
        for file in collect_file_names(&load_built_in(name)) {
            assert!(
                (file.starts_with(&format!("minislots_{name}_")) || optional_files.contains(&file))
                    && shipped.contains(&file),
                "{name} requests {file}"
            );
        }
    }
}

#[test]
fn machine_without_textures_uses_default_theme_and_unique_abbreviations() {
    let shipped = list_texture_files(get_project_root());
    for bonus in ["{ kind = 'wheel', prizes = [[1, 1]] }", "{ kind = 'pick', prizes = [1], picks = 1 }"] {
        for file in collect_file_names(&create_renderer(5, 5, &format!("min_bonus = 3\nbonus = {bonus}"), &[])) {
            assert!(file.starts_with("minislots_default_") && shipped.contains(&file), "{file}");
        }
    }
    let renderer = create_renderer(5, 5, "", &[]);
    let form = renderer.render_preview(&renderer.get_initial_stops());
    let extract_letters = |texture: &str| texture.split("_letter_").skip(1).map(|rest| &rest[..1]).collect::<String>();
    let abbreviations: BTreeSet<_> =
        collect_textures(&form).into_iter().map(extract_letters).filter(|letters| !letters.is_empty()).collect();
    assert_eq!(abbreviations.iter().join(" "), "7 a bel bet");
}

#[test]
fn missing_parts_fall_back_to_default_theme() {
    let files = collect_file_names(&create_renderer(3, 3, "", &["glyph_digit_1", "mark", "symbol_a"]));
    let machine_files: Vec<_> = files.iter().filter(|file| file.starts_with("minislots_test_")).collect();
    assert_eq!(
        machine_files,
        ["minislots_test_glyph_digit_1.png", "minislots_test_mark.png", "minislots_test_symbol_a.png"]
    );
    assert!(
        files.contains("minislots_default_glyph_digit_2.png") && !files.contains("minislots_default_glyph_digit_1.png")
    );
}

#[test]
fn only_first_symbol_uses_a_colliding_file_name() {
    let source = "name = 'test'\nsymbols = ['a b', 'a_b', 'c']\nlines = [[0, 0, 0]]\nruns = { c = { 3 = 5 } }";
    let file = "minislots_test_symbol_a_b.png";
    let renderer =
        MachineRenderer::new(minislots::games::reel_slots::mechanics::SlotMachine::from_toml(source).unwrap(), [file]);
    let form = renderer.render_preview(&renderer.get_initial_stops());
    assert_eq!(collect_textures(&form).into_iter().filter(|texture| *texture == file).count(), 3);
}

#[test]
fn legacy_strip_frames_skip_leading_repeat() {
    let renderer = create_renderer(3, 3, "", &["reel_symbols_stopped"]);
    let form = renderer.render_preview(&renderer.get_game().parse_stops(&[1.0, 4.0, 7.0]).unwrap());
    let strip = "minislots_test_reel_symbols_stopped.png^[verticalframe:10:";
    let frames = collect_textures(&form).into_iter().filter_map(|texture| texture.strip_prefix(strip)).join(" ");
    assert_eq!(frames, "7 1 2 3 4 5 6 7 1");
}

#[test]
fn plain_button_texture_is_the_default_theme_part() {
    assert_eq!(PLAIN_BUTTON_TEXTURE, Part::ButtonPlain.to_file_name("default"));
}

#[test]
fn cabinet_without_textures_shows_its_own_reel_count() {
    let shipped = list_texture_files(get_project_root());
    for reel_count in 3..=8 {
        let renderer = create_renderer(reel_count, 3, "", &[]);
        let texture = renderer.render_cabinet_texture();
        assert_eq!(texture.ends_with(&format!("_cabinet_reels_{reel_count}.png")), reel_count != 3, "{texture}");
        assert!(texture.split('^').all(|file| shipped.iter().any(|name| name == file)), "{texture}");
        assert!(format!("{:?}", renderer.list_attract_tiles()).contains(&format!("_attract_reels_{reel_count}.png")));
    }
}
