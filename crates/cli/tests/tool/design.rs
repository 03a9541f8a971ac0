//! `new`, `art` and `preview`.

use std::fs;

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use itertools::Itertools;
use minislots::formspec::Rect;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::view::parts;
use minislots_art::{Text, draw_text};

use crate::harness::TestDirectory;

fn load_image(directory: &TestDirectory, file: &str) -> RgbaImage {
    image::open(directory.get_path(file)).unwrap().into_rgba8()
}

#[test]
fn new_creates_a_complete_mod_and_art_regenerates_only_unedited_textures() {
    let directory = TestDirectory::new();
    directory.run_ok("new mods/lucky");
    let game = SlotMachine::from_toml(&directory.read_file("mods/lucky/machine.toml")).unwrap();
    assert!(directory.read_file("mods/lucky/mod.conf").contains("name = lucky\n"));
    assert!(
        parts::list_machine_parts(game.get_definition())
            .iter()
            .all(|part| directory.get_path("mods/lucky/textures").join(part.to_file_name("lucky")).is_file())
    );
    assert!((directory.run_json("par mods/lucky")["rtp"].as_f64().unwrap() - 0.95).abs() < 0.001);

    // Replace a symbol's source image, and modify a generated texture.
    let (green, edited_texture) = (Rgba([0, 255, 0, 255]), "mods/lucky/textures/minislots_lucky_button_spin.png");
    fs::remove_file(directory.get_path("mods/lucky/art/symbols/7.svg")).unwrap();
    RgbaImage::from_pixel(8, 8, green).save(directory.get_path("mods/lucky/art/symbols/7.png")).unwrap();
    let generated_bytes = fs::read(directory.get_path(edited_texture)).unwrap();
    directory.write_file(edited_texture, "edited by the user");
    directory.assert_fails("art mods/lucky", "minislots_lucky_button_spin.png");
    assert_eq!(directory.read_file(edited_texture), "edited by the user");
    directory.write_file(edited_texture, generated_bytes);
    directory.run_ok("art mods/lucky");

    directory.run_ok("preview mods/lucky --stops 2,1,2,2,2 --scale 16 -o lucky.png");
    let is_green = |reel, row| {
        let (x, y) = game.get_definition().geometry.get_cell_rect(reel, row).get_center();
        let Rgba([red, green, blue, _]) = load_image(&directory, "lucky.png")[((x * 16.0) as u32, (y * 16.0) as u32)];
        green > 200 && red.max(blue) < 50
    };
    assert!(is_green(0, 0) && is_green(1, 1) && !is_green(0, 1));
}

#[test]
fn art_keeps_the_manifest_entries_of_other_machines_in_the_mod() {
    let directory = TestDirectory::new();
    fs::create_dir(directory.get_path("art")).unwrap();
    for name in ["one", "two"] {
        directory.write_file(name, format!("name = '{name}'\nsymbols = ['a']\nlines = [[0, 0, 0]]\nruns.a.3 = 1"));
        directory.run_ok(&format!("art {name}"));
    }
    directory.write_file("art/theme.toml", "reel = 'lime'");
    directory.run_ok("art one");
    assert_eq!(load_image(&directory, "textures/minislots_one_reel_background.png")[(1, 1)], Rgba([0, 255, 0, 255]));
}

#[test]
fn preview_falls_back_to_built_in_or_default_textures() {
    let directory = TestDirectory::new();
    directory.write_file(
        "plain.toml",
        directory.read_file("golden7s.toml").replace("name = \"golden7s\"", "name = \"plain\""),
    );
    fs::create_dir_all(directory.get_path("textures/_drafts")).unwrap();
    directory.write_file(
        "textures/_drafts/minislots_plain_overlay_upper.png",
        "not an image; the engine skips this directory",
    );
    directory.run_ok("preview golden7s.toml --stops 3,7.5,12 --scale 10 -o own.png");
    directory.run_ok("preview plain.toml --stops 3,7.5,12 --scale 10 -o plain.png");
    let (built_in_preview, default_preview) = (load_image(&directory, "own.png"), load_image(&directory, "plain.png"));
    assert_eq!((built_in_preview.width(), built_in_preview.dimensions()), (130, default_preview.dimensions()));
    let sum_red_minus_blue = |image: &RgbaImage| {
        image.pixels().map(|Rgba([red, _, blue, _])| i64::from(*red) - i64::from(*blue)).sum::<i64>()
    };
    assert!(
        sum_red_minus_blue(&built_in_preview) > 0 && sum_red_minus_blue(&default_preview) < 0,
        "Golden 7's is red, and the default theme blue"
    );
}

/// Writes `machine.toml` with a strip of `symbols`, and an empty `art/symbols`.
fn create_machine(description: &str, symbols: &[&str]) -> TestDirectory {
    let directory = TestDirectory::new();
    fs::create_dir_all(directory.get_path("art/symbols")).unwrap();
    let (symbols, first_symbol) = (symbols.iter().map(|name| format!("'{name}'")).join(", "), symbols[0]);
    let rules = format!("symbols = [{symbols}]\nlines = [[0, 0, 0]]\nruns.'{first_symbol}'.3 = 1");
    directory.write_file("machine.toml", format!("name = 'm'\ndescription = '{description}'\n{rules}"));
    directory
}

#[test]
fn art_finds_images_in_any_spelling_and_gives_each_symbol_its_own_texture() {
    let directory = create_machine("Café Royale", &["вишня", "лимон", "blank", "cherry", "café", "red 7", "red_7"]);
    let images = [
        ("ВИШНЯ.png", ".0432.0438.0448.043d.044f", [255, 0, 0]),
        ("лимон.PNG", ".043b.0438.043c.043e.043d", [0, 255, 0]),
        ("Cherry.jpg", "cherry", [0, 0, 255]),
        ("cafe\u{301}.png", "caf_", [255, 255, 0]),
        ("red 7.png", "red.00207", [0, 255, 255]),
        ("red_7.png", "red_7", [255, 0, 255]),
    ];
    for (file, _, color) in images {
        RgbImage::from_pixel(8, 8, Rgb(color)).save(directory.get_path("art/symbols").join(file)).unwrap();
    }
    assert!(!directory.run_ok("art machine.toml").contains("no picture"));
    let has_color = |pixel: Rgba<u8>, color: [u8; 3]| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 40);
    for (file, stem, color) in images {
        let texture = load_image(&directory, &format!("textures/minislots_m_symbol_{stem}.png"));
        assert!(has_color(texture[(texture.width() / 2, texture.height() / 2)], color), "{file}");
    }
    assert!(load_image(&directory, "textures/minislots_m_symbol_blank.png").pixels().all(|pixel| pixel[3] == 0));

    // The screens request the same names, and show nothing for a blank stop that has no texture.
    fs::remove_file(directory.get_path("textures/minislots_m_symbol_blank.png")).unwrap();
    directory.run_ok("preview machine.toml --stops 1,2,3 --scale 16 -o m.png");
    let geometry =
        SlotMachine::from_toml(&directory.read_file("machine.toml")).unwrap().get_definition().geometry.clone();
    let screen = load_image(&directory, "m.png");
    for (reel, color) in [images[0].2, images[1].2, [0xfd, 0xf8, 0xec]].into_iter().enumerate() {
        let (x, y) = geometry.get_cell_rect(reel, 1).get_center();
        assert!(
            (0..12).all(|offset| has_color(screen[((x * 16.0) as u32 + offset, (y * 16.0) as u32)], color)),
            "{reel}"
        );
    }
}

#[test]
fn built_in_font_has_a_distinct_glyph_for_each_letter_of_the_european_alphabets() {
    let render_text = |text: &str| {
        let mut image = RgbaImage::new(48, 48);
        draw_text(&mut image, text, Rect::new(0.0, 12.0, 48.0, 24.0), 0xffffff);
        image.into_raw()
    };
    for alphabet in [
        "?AÀÁÂÃÄÅĀĂĄÆCÇĆĈĊČDĎĐEÈÉÊËĒĖĘĚƏGĜĞĠĢHĤĦIÌÍÎÏĪĮİĴKĶLĹĻĽĿŁNÑŃŅŇŊOÒÓÔÕÖØŐŒŔŘSŚŜŞŠȘẞTŢŤŦȚÞUÙÚÛÜŪŬŮŰŲŴẀÝŸŹŻŽ",
        "?ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫ",
        "?АБВГҐЃДЂЕЁЄЖЗЅИІЇЙЈКЌЛЉМНЊОПРСТЋУЎФХЦЧЏШЩЪЫЬЭЮЯӘҒҚҢӨҰҮҺҖ",
    ] {
        let duplicates = alphabet.chars().duplicates_by(|letter| render_text(&letter.to_string())).collect::<String>();
        assert_eq!(duplicates, "");
        assert_eq!(Text::from(&alphabet.to_lowercase()).describe_missing_glyph(), None);
    }
    assert_eq!(
        Text::from(&String::from_iter((' '..='~').chain('À'..='ö').chain('ø'..='ſ'))).describe_missing_glyph(),
        None
    );
    assert!(render_text("e\u{301}") == render_text("é"));
}

/// A TrueType font whose only glyph, for U+5E78, is a square of 700 of its 1,000 units.
fn build_square_font() -> Vec<u8> {
    let tables: [(&[u8; 4], &[u16]); 7] = [
        (b"cmap", &[0, 1, 0, 3, 0, 12, 6, 12, 0, 0x5e78, 1, 1]),
        (b"glyf", &[1, 0, 0, 700, 700, 3, 0, 0x0101, 0x0101, 0, 0, 700, 0, 0, 700, 0, -700i16 as u16, 0]),
        (b"head", &[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 700, 700, 0, 0, 2, 0, 0]),
        (b"hhea", &[1, 0, 700, 0, 0, 700, 0, 0, 700, 1, 0, 0, 0, 0, 0, 0, 0, 2]),
        (b"hmtx", &[700, 0, 700, 0]),
        (b"loca", &[0, 0, 18]),
        (b"maxp", &[1, 0, 2, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
    ];
    let (mut bytes, mut body) = (vec![0, 1, 0, 0, 0, 7, 0, 64, 0, 2, 0, 48], Vec::new());
    for (tag, words) in tables {
        let (offset, length) = (12 + 16 * tables.len() + body.len(), words.len() * 2);
        bytes.extend([*tag, [0; 4], (offset as u32).to_be_bytes(), (length as u32).to_be_bytes()].concat());
        body.extend(words.iter().flat_map(|word| word.to_be_bytes()));
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [bytes, body].concat()
}

#[test]
fn art_names_a_missing_glyph_and_uses_a_supplied_font() {
    let directory = create_machine("幸 7", &["幸", "運"]);
    directory.assert_fails("art machine.toml", "no '幸' (U+5E78)");
    directory.assert_fails("art machine.toml", "font = ");
    directory.write_file("art/theme.toml", "font = 'square.ttf'");
    directory.write_file("art/square.ttf", "not a font");
    directory.assert_fails("art machine.toml", "square.ttf is not a TrueType or OpenType");

    directory.write_file("art/square.ttf", build_square_font());
    let output = directory.run_command("art machine.toml");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.contains("the theme's font has no '運'"), "{stderr}");
    let tile = load_image(&directory, "textures/minislots_m_symbol_.5e78.png");
    let center_range = tile.width() * 35 / 100..tile.width() * 65 / 100;
    assert!(center_range.clone().cartesian_product(center_range).all(|point| tile[point].0.iter().all(|c| *c > 240)));
}
