//! Renders `art/cards`: the faces of the deck, the card games' screens, and their nodes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use minislots::common::cards::{Card, DECK_SIZE};
use minislots_art::{Texture, encode_indexed_png, svg};

const RANK_LABELS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SUIT_COLORS: [&str; 4] = ["#22222c", "#c8202f", "#c8202f", "#22222c"];
const CARD_OUTLINE: &str =
    r##"<rect x="1" y="1" width="158" height="222" rx="12" fill="#fdfbf5" stroke="#55555f" stroke-width="2"/>"##;

/// For the ranks 2 to 10, the rows of the pips in each side column and in the middle one, from -1 to 1.
const PIP_ROWS: [(&[f64], &[f64]); 9] = [
    (&[], &[-1.0, 1.0]),
    (&[], &[-1.0, 0.0, 1.0]),
    (&[-1.0, 1.0], &[]),
    (&[-1.0, 1.0], &[0.0]),
    (&[-1.0, 0.0, 1.0], &[]),
    (&[-1.0, 0.0, 1.0], &[-0.5]),
    (&[-1.0, 0.0, 1.0], &[-0.5, 0.5]),
    (&[-1.0, -0.33, 0.33, 1.0], &[0.0]),
    (&[-1.0, -0.33, 0.33, 1.0], &[-0.67, 0.67]),
];

/// A video poker machine's name, and its values for the placeholders of `cabinet.svg`.
const CABINETS: [(&str, [&str; 5]); 2] = [
    ("jacks_or_better", ["#1b45b0", "JACKS OR", "BETTER", "J", "Q"]),
    ("deuces_wild", ["#7b1fa2", "DEUCES", "WILD", "2", "2"]),
];
const CABINET_PLACEHOLDERS: [&str; 5] = ["{panel}", "{line1}", "{line2}", "{emblem}", "{rank}"];

pub fn render_textures(directory: &Path) -> Result<Vec<Texture>> {
    let read_source = |name: &str| {
        let path = directory.join(format!("{name}.svg"));
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let mut sources = vec![
        ("cards_faces".to_owned(), build_sheet(160, draw_full_face), 40),
        ("cards_faces_small".to_owned(), build_sheet(80, draw_index_face), 32),
        ("blackjack_cabinet_graphics".to_owned(), read_source("table")?, 48),
    ];
    for name in
        ["back", "button", "button_hint", "button_primary", "chip_selected", "chips", "felt", "screen", "table_icon"]
    {
        sources.push((format!("cards_{name}"), read_source(name)?, 64));
    }
    for (name, values) in CABINETS {
        let replacements = CABINET_PLACEHOLDERS.into_iter().zip(values);
        let source = replacements.fold(read_source("cabinet")?, |source, (key, value)| source.replace(key, value));
        sources.push((format!("{name}_cabinet_graphics"), source, 64));
    }
    let deck = read_source("deck")?;
    let definitions = &deck[deck.find("<defs>").context("deck.svg has no <defs>")?..];
    let render_source = |(name, source, color_count): (String, String, u16)| {
        let tree = svg::parse_source(&source.replace("</svg>", definitions))
            .with_context(|| format!("cannot parse {name}"))?;
        let size = tree.size().to_int_size();
        let png = encode_indexed_png(&svg::render_tree(&tree, size.width(), size.height()), color_count)?;
        Ok(Texture { file_name: format!("minislots_{name}.png"), png })
    };
    sources.into_iter().map(render_source).collect()
}

/// A column for each rank and a row for each suit. `draw_face` draws a card of 160 by 224 units.
fn build_sheet(card_width: usize, draw_face: fn(Card) -> String) -> String {
    let faces = (0..DECK_SIZE).map(Card::from_index).map(|card| {
        let (x, y, color) = (160 * card.get_rank(), 224 * card.get_suit(), SUIT_COLORS[card.get_suit()]);
        format!(r#"<g transform="translate({x} {y})" fill="{color}">{CARD_OUTLINE}{}</g>"#, draw_face(card))
    });
    let (width, height, faces) = (13 * card_width, 4 * card_width * 7 / 5, faces.collect::<String>());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 2080 896">{faces}</svg>"#
    )
}

fn draw_suit(card: Card, x: f64, y: f64, scale: f64) -> String {
    format!(r##"<use href="#suit{}" transform="translate({x} {y}) scale({scale})"/>"##, card.get_suit())
}

fn draw_rank(card: Card, x: f64, baseline: f64, height: f64, max_width: f64) -> String {
    let label = RANK_LABELS[card.get_rank()];
    format!(
        r#"<text x="{x}" y="{baseline}" font-size="{height}" textLength="{max_width}" text-anchor="middle">{label}</text>"#
    )
}

fn draw_portrait(card: Card, x: f64, y: f64, scale: f64) -> String {
    let robe = if SUIT_COLORS[card.get_suit()] == SUIT_COLORS[0] { "#24479e" } else { "#c8202f" };
    format!(r##"<use href="#court{}" transform="translate({x} {y}) scale({scale})" fill="{robe}"/>"##, card.get_rank())
}

fn draw_full_face(card: Card) -> String {
    let center = match card.get_rank() {
        Card::ACE => draw_suit(card, 80.0, 128.0, 0.95),
        Card::JACK.. => draw_portrait(card, 24.0, 56.0, 1.17),
        rank => {
            let (side_rows, middle_rows) = PIP_ROWS[rank];
            let columns = [(42.0, side_rows), (80.0, middle_rows), (118.0, side_rows)];
            let pips = columns.into_iter().flat_map(|(x, rows)| rows.iter().map(move |row| (x, 136.0 + 57.0 * row)));
            pips.map(|(x, y)| draw_suit(card, x, y.round(), 0.34)).collect()
        }
    };
    center + &draw_rank(card, 34.0, 48.0, 36.0, 46.0) + &draw_suit(card, 130.0, 30.0, 0.34)
}

/// The rank and suit fill the left half, so that they are legible on a small card under another.
fn draw_index_face(card: Card) -> String {
    let corner = match card.get_rank() {
        Card::JACK..Card::ACE => draw_portrait(card, 62.0, 86.0, 0.96),
        _ => draw_suit(card, 106.0, 170.0, 0.8),
    };
    corner + &draw_rank(card, 40.0, 78.0, 62.0, 62.0) + &draw_suit(card, 38.0, 116.0, 0.52)
}
