//! Tests the public API of the crate, and the generated textures in the repository.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use minislots::formspec::Rect;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::view::parts::{self, Part};
use minislots_art::{TextureRenderer, draw_text, encode_indexed_png, measure_text_width, svg};
use tempfile::TempDir;

fn build_machine(reel_count: usize, rows: usize, line_count: usize, extra_toml: &str) -> MachineDefinition {
    let build_payline = |line_index: usize| {
        (0..reel_count).map(|reel| (line_index / rows.pow(reel as u32) % rows) as i32 - 1).collect()
    };
    let lines: Vec<Vec<i32>> = (0..line_count).map(build_payline).collect();
    let pays = "symbols = ['ace', 'red 7', 'wild']\nruns = { ace = { 3 = 1 } }";
    MachineDefinition::from_toml(&format!("name = 'trial'\nrows = {rows}\nlines = {lines:?}\n{pays}\n{extra_toml}"))
        .unwrap()
}

fn create_art_directory(files: &[(&str, &[u8])]) -> TempDir {
    let directory = TempDir::new().unwrap();
    for (name, bytes) in files {
        let file = directory.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    directory
}

fn decode_png(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).unwrap().into_rgba8()
}

fn render_part(machine: &MachineDefinition, files: &[(&str, &[u8])], part: &Part) -> RgbaImage {
    decode_png(
        &TextureRenderer::new(machine, create_art_directory(files).path())
            .unwrap()
            .render_texture(part, 1.0)
            .unwrap()
            .png,
    )
}

fn get_load_error(machine: &MachineDefinition, files: &[(&str, &[u8])]) -> String {
    format!("{:#}", TextureRenderer::new(machine, create_art_directory(files).path()).err().expect("expected an error"))
}

fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn load_built_in_machines() -> Vec<MachineDefinition> {
    let files = fs::read_dir(get_repository_root().join("machines")).unwrap();
    files
        .filter(|file| file.as_ref().unwrap().path().is_file())
        .map(|file| MachineDefinition::from_toml(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap())
        .collect()
}

#[test]
fn empty_art_directory_renders_every_part_of_the_largest_machine() {
    let machine = build_machine(8, 5, 100, "");
    let textures = TextureRenderer::new(&machine, create_art_directory(&[]).path()).unwrap().render_textures().unwrap();
    let parts = parts::list_machine_parts(&machine);
    assert_eq!(textures.len(), parts.len());
    for (texture, part) in textures.iter().zip(parts) {
        assert_eq!(texture.file_name, part.to_file_name("trial"));
        assert!(decode_png(&texture.png).pixels().any(|pixel| pixel[3] > 0), "{part} is blank");
    }
}

#[test]
fn minimum_geometry_sizes_render_every_part() {
    let sizes = ["base_user_interface_width", "upper_section_height", "reel_sizex", "reel_sizey", "main_button_size"];
    let machine =
        build_machine(3, 3, 3, &sizes.iter().fold("[geometry]".to_owned(), |text, key| text + "\n" + key + "=0.05"));
    let textures = TextureRenderer::new(&machine, create_art_directory(&[]).path()).unwrap().render_textures().unwrap();
    assert_eq!(textures.len(), parts::list_machine_parts(&machine).len());
}

#[test]
fn upper_panel_is_transparent_over_the_reels_and_opaque_elsewhere() {
    let machine = build_machine(5, 4, 20, "");
    let panel = render_part(&machine, &[], &Part::OverlayUpper);
    for (x, y, pixel) in panel.enumerate_pixels() {
        let (x, y) = ((f64::from(x) + 0.5) / 64.0, (f64::from(y) + 0.5) / 64.0);
        let get_depth = |reel: Rect| (x - reel.x).min(reel.get_right() - x).min(y - reel.y).min(reel.get_bottom() - y);
        let depth = (0..5).map(|reel| get_depth(machine.geometry.get_reel_rect(reel))).fold(f64::MIN, f64::max);
        assert!(depth < 0.15 || pixel[3] == 0, "a window is covered at {x}, {y}");
        assert!(depth > -0.02 || pixel[3] == 255, "the panel is not opaque at {x}, {y}");
    }
}

#[test]
fn reel_blur_is_opaque() {
    assert!(render_part(&build_machine(3, 3, 1, ""), &[], &Part::ReelBlur).pixels().all(|pixel| pixel[3] == 255));
}

#[test]
fn png_symbol_is_used_and_other_symbols_get_placeholders() {
    let (machine, red) = (build_machine(3, 3, 1, ""), Rgba([200, 0, 0, 255]));
    let png = encode_indexed_png(&RgbaImage::from_pixel(500, 250, red), 16).unwrap();
    let files = [("symbols/red 7.png", &png[..])];
    let symbol = render_part(&machine, &files, &Part::Symbol("red 7".to_owned()));
    assert_eq!(symbol[(symbol.width() / 2, symbol.height() / 2)], red);
    assert_eq!(symbol[(symbol.width() / 2, symbol.height() / 5)][3], 0, "a wide image must keep its aspect ratio");
    assert_eq!(
        TextureRenderer::new(&machine, create_art_directory(&files).path()).unwrap().list_placeholder_symbols(),
        ["ace", "wild"]
    );
}

#[test]
fn part_override_replaces_the_generated_part() {
    let svg_source =
        br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0Z" fill="blue"/></svg>"#;
    let button = render_part(&build_machine(3, 3, 1, ""), &[("parts/button_spin.svg", svg_source)], &Part::ButtonSpin);
    assert!(button.pixels().all(|pixel| pixel.0 == [0, 0, 255, 255]));
}

#[test]
fn theme_with_bom_and_crlf_is_parsed() {
    let theme = "\u{feff}reel = \"#123456\"\r\n".as_bytes();
    let reel = render_part(&build_machine(3, 3, 1, ""), &[("theme.toml", theme)], &Part::ReelBackground);
    assert_eq!(reel[(5, 5)].0, [0x12, 0x34, 0x56, 255]);
}

#[test]
fn art_directory_errors_name_the_file_and_the_cause() {
    for (file, text, cause) in [
        ("theme.toml", "panel = 'redd'", "\"redd\" is not a colour"),
        ("theme.toml", "pannel = 'red'", "unknown field `pannel`"),
        ("theme.toml", "emblem = 'king'", "\"king\" is on none of the strips"),
        ("theme.toml", "more_symbols = 'gone'", "not a folder"),
        ("theme.toml", "title = '幸運'", "no '幸'"),
        ("symbols/ace.svg", "<svg", "cannot read the picture"),
        ("symbols/ace.png", "text", "cannot read the picture"),
    ] {
        let message = get_load_error(&build_machine(3, 3, 1, ""), &[(file, text.as_bytes())]);
        assert!(message.contains(file) && message.contains(cause), "{message}");
    }
}

/// Returns the `[left, right, top, bottom]` bounds, inclusive, of the pixels with alpha above 127.
fn get_coverage_bounds(image: &RgbaImage) -> [u32; 4] {
    let covered = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 127);
    covered.fold([u32::MAX, 0, u32::MAX, 0], |[l, r, t, b], (x, y, _)| [l.min(x), r.max(x), t.min(y), b.max(y)])
}

#[test]
fn svg_text_aligns_to_its_baseline_and_is_condensed_to_text_length() {
    let source = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100"><g style="font-size: 50px">
        <text x="100" y="80" text-anchor="middle" textLength="120">HHHH</text></g></svg>"#;
    assert_eq!(
        get_coverage_bounds(&svg::render_tree(&svg::parse_source(source).unwrap(), 200, 100)),
        [40, 159, 30, 79]
    );
}

#[test]
fn svg_text_accepts_percentages_and_points_and_rejects_em() {
    let source = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
        <text x="50%" y="80%" font-size="37.5pt" text-anchor="middle" textLength="60%">HHHH</text></svg>"#;
    assert_eq!(
        get_coverage_bounds(&svg::render_tree(&svg::parse_source(source).unwrap(), 200, 100)),
        [40, 159, 30, 79]
    );
    assert!(svg::parse_source(&source.replace("37.5pt", "3em")).unwrap_err().to_string().contains("font-size=\"3em\""));
}

#[test]
fn draw_text_centers_text_in_its_rect() {
    let mut image = RgbaImage::new(200, 100);
    draw_text(&mut image, "I", Rect::new(50.0, 0.0, 100.0, 100.0), 0xff8000);
    assert_eq!(measure_text_width("I", 100.0).round(), 26.0);
    assert_eq!(get_coverage_bounds(&image), [87, 112, 0, 99]);
    assert_eq!(image[(100, 50)].0, [255, 128, 0, 255]);
}

#[test]
fn rendering_is_deterministic() {
    let (machine, art) = (build_machine(3, 3, 1, ""), create_art_directory(&[]));
    let render_png =
        || TextureRenderer::new(&machine, art.path()).unwrap().render_texture(&Part::CabinetGraphics, 1.0).unwrap().png;
    assert!(render_png() == render_png());
}

#[test]
fn built_in_themes_have_every_part_and_fit_their_size_budget() {
    let machines = load_built_in_machines()
        .into_iter()
        .map(|machine| (parts::list_machine_parts(&machine), machine.name, 520_000));
    for (parts, name, max_bytes) in machines.chain([(parts::list_default_parts(), "default".to_owned(), 380_000)]) {
        let get_metadata =
            |part: &Part| fs::metadata(get_repository_root().join("textures").join(part.to_file_name(&name)));
        let bytes: u64 =
            parts.iter().map(|part| get_metadata(part).unwrap_or_else(|_| panic!("{name} lacks {part}")).len()).sum();
        assert!(bytes <= max_bytes, "{name} takes {bytes} bytes");
    }
}

#[test]
fn theming_docs_list_every_part() {
    let page = fs::read_to_string(get_repository_root().join("docs/theming.md")).unwrap();
    let listed: HashSet<&str> = page.split('`').collect();
    for part in load_built_in_machines().iter().flat_map(parts::list_machine_parts).chain(parts::list_default_parts()) {
        let name = part.to_string();
        let matches_pattern = |listed: &&str| {
            listed.split_once('<').is_some_and(|(stem, _)| stem.ends_with('_') && name.starts_with(stem))
        };
        assert!(listed.contains(name.as_str()) || listed.iter().any(matches_pattern), "{name} is not listed");
    }
}
