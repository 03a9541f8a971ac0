//! The paytable and paylines screens.

use minislots::formspec::{Element, Form, Rect, Viewport};
use minislots::games::reel_slots::view::MachineRenderer;

use crate::support::*;

fn render_paytable(renderer: &MachineRenderer, bet: u64) -> Form {
    renderer.render_paytable(renderer.get_game().create_wager(None, Some(bet)).unwrap(), None)
}

fn find_label_bounds(form: &Form, text: &str) -> Rect {
    collect_labels(form)
        .into_iter()
        .find(|(label, _)| label == text)
        .unwrap_or_else(|| panic!("no label has the text {text:?}"))
        .1
}

fn has_text(form: &Form, text: &str) -> bool {
    collect_labels(form).iter().any(|(label, _)| label.contains(text))
}

#[test]
fn custom_row_lays_out_symbols_gaps_and_text_horizontally() {
    let geometry = "geometry = { paytable_column1 = 1, paytable_column2 = 8, paytable_lineheight = 0.5 }";
    let rows = "paytable_desc = [['plain'], ['@wild', '@X', 'after'], [], 'below', '@wrap', ['right']]";
    let form = render_paytable(&create_renderer(3, 3, &format!("{rows}\n{geometry}"), &[]), 1);
    let [plain, after, below, right] = ["plain", "after", "below", "right"].map(|text| find_label_bounds(&form, text));
    let offsets = [after.x - plain.x, after.y - plain.y, below.y - plain.y, right.x - plain.x, right.y - plain.y];
    assert_eq!(offsets.map(|offset| (offset * 100.0).round()), [100.0, 50.0, 150.0, 700.0, 0.0]);
    assert!(collect_textures(&form).contains(&"minislots_default_symbol_wild.png"));
}

#[test]
fn custom_rows_overflow_into_second_column_then_scroll() {
    let render_rows = |row_count: usize| {
        let rows: Vec<_> = (1..=row_count).map(|row| vec![format!("row {row}")]).collect();
        render_paytable(&create_renderer(3, 3, &format!("paytable_desc = {rows:?}"), &[]), 1)
    };
    let is_scrollable = |form: &Form| {
        form.elements.iter().any(|element| matches!(element, Element::ScrollContainer { rect, content_height, .. } if *content_height > rect.h))
    };
    let (two_columns, long_form) = (render_rows(30), render_rows(80));
    assert!(find_label_bounds(&two_columns, "row 30").x > find_label_bounds(&two_columns, "row 1").x + 5.0);
    assert!(!is_scrollable(&two_columns) && is_scrollable(&long_form));
    let row_bounds: Vec<_> = (1..=80).map(|row| find_label_bounds(&long_form, &format!("row {row}"))).collect();
    assert!(row_bounds.iter().enumerate().all(|(index, rect)| !row_bounds[..index].contains(rect)));
}

#[test]
fn custom_payline_range_is_drawn_on_one_thumbnail() {
    let renderer = create_renderer(
        3,
        3,
        "paylines_desc = ['Both:', '@1 2']",
        &["overlay_line_1", "overlay_line_2", "paytable_lines_bg"],
    );
    let form = renderer.render_paylines(renderer.get_game().create_wager(None, None).unwrap());
    let machine_textures: Vec<_> = collect_textures(&form)
        .into_iter()
        .filter_map(|texture| texture.strip_prefix("minislots_test_")?.split('^').next())
        .collect();
    assert_eq!(machine_textures, ["paytable_lines_bg.png", "overlay_line_1.png", "overlay_line_2.png"]);
    assert!(has_text(&form, "Both:"));
}

#[test]
fn custom_text_is_escaped() {
    let text = "a]b;c[d,e\\f";
    let form = render_paytable(&create_renderer(3, 3, &format!("paytable_desc = [['{text}']]"), &[]), 1);
    let parsed = testbed::Form { name: String::new(), text: form.to_formspec(Viewport::default()) };
    assert!(parsed.get_texts().contains(&text.to_owned()));
}

#[test]
fn custom_background_without_description_suppresses_generated_paytable() {
    assert!(!has_text(&render_paytable(&create_renderer(3, 3, "", &["paytable_bg"]), 1), "3×"));
    assert!(has_text(&render_paytable(&create_renderer(3, 3, "", &[]), 1), "3×"));
    assert!(has_text(&render_paytable(&create_renderer(3, 3, "paytable_desc = 'auto'", &["paytable_bg"]), 1), "3×"));
}

#[test]
fn generated_paytable_shows_payouts_and_rtp_of_current_bet() {
    let monkey = load_built_in("crazy_monkey");
    let (min_bet_form, max_bet_form) = (render_paytable(&monkey, 1), render_paytable(&monkey, 5));
    assert!(has_text(&min_bet_form, "170") && has_text(&min_bet_form, "50.88%") && !has_text(&min_bet_form, "2,000"));
    assert!(has_text(&max_bet_form, "2,000") && has_text(&max_bet_form, "97.00%"));

    let rules = "wild_multiplier = 3\nwild_doesnt_match = { 7 = true }\nscatter_pays = { 3 = 4 }\nmin_bonus = 3\n\
                 bonus = { kind = 'pick', picks = 2, prizes = [1, 5, 9] }\nprogressive = { pool = 'p', percent = 2, symbol = '7' }";
    let form = render_paytable(&create_renderer(3, 3, rules, &[]), 2);
    for rule in [
        "except: 7",
        "multiplies it by 3",
        "3 pay 16 Mg",
        "open 2 of 3 prizes, each from 4 Mg to 36 Mg",
        "40.00% of the pool",
        "between two symbols",
    ] {
        assert!(has_text(&form, rule), "{rule} is not in {:?}", collect_labels(&form));
    }
}
