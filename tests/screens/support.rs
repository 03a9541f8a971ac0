//! Test machines, and helpers that render and inspect their screens.

use std::path::Path;

use itertools::iproduct;
use minislots::common::Money;
use minislots::formspec::{Element, Form, Rect};
use minislots::games::reel_slots::definition::BonusKind;
use minislots::games::reel_slots::mechanics::{LineWin, SlotMachine, SpinDetails, Stop, Stops};
use minislots::games::reel_slots::view::{
    Anticipation, BarMode, CashView, ConsoleView, HistoryEntry, MachineRenderer, ResultStyle, Scene, TicketView,
    WinBreakdown, WinTier, list_texture_files,
};
use minislots::placement::cabinet::{HouseView, OwnerView};

pub const BUILT_IN_MACHINES: [&str; 4] = ["golden7s", "golden7s_deluxe", "crazy_monkey", "deep_mine"];

pub fn get_project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn load_built_in(name: &str) -> MachineRenderer {
    let source = std::fs::read_to_string(get_project_root().join(format!("machines/{name}.toml"))).unwrap();
    MachineRenderer::new(
        SlotMachine::from_toml(&source).unwrap(),
        list_texture_files(get_project_root()).iter().map(String::as_str),
    )
}

/// A machine named `test`, with `extra_fields` appended to its TOML definition and a texture file for each of `parts`.
pub fn create_renderer(reel_count: usize, row_count: usize, extra_fields: &str, parts: &[&str]) -> MachineRenderer {
    let diagonal_payline: Vec<_> = (0..reel_count).map(|reel| (reel % row_count) as i64 - 1).collect();
    let source = format!(
        "name = 'test'\nrows = {row_count}\nsymbols = ['a', 'bell', 'belt', 'wild', 'scatter', 'bonus', '7']\n\
         lines = [{:?}, {diagonal_payline:?}]\nlinebuttons = [1, 2]\nbetbuttons = [1, 2, 5]\nhalf_stops_weight = 9\n\
         runs = {{ a = {{ 3 = 5 }} }}\n{extra_fields}",
        vec![0; reel_count]
    );
    let file_names: Vec<_> = parts.iter().map(|part| format!("minislots_test_{part}.png")).collect();
    MachineRenderer::new(SlotMachine::from_toml(&source).unwrap(), file_names.iter().map(String::as_str))
}

pub fn render_all_screens(renderer: &MachineRenderer) -> Vec<Form> {
    let (game, machine) = (renderer.get_game(), renderer.get_game().get_definition());
    let (whole_stops, wager, amount) =
        (renderer.get_initial_stops(), game.create_wager(None, None).unwrap(), Money::from_cents(123_456_789));
    let half_stops: Stops =
        whole_stops.iter().map(|stop| Stop { is_half: machine.half_stops_per_200 > 0, ..*stop }).collect();
    let details = SpinDetails {
        line_wins: (1..=wager.line_count).map(|line| LineWin { line, amount: 5, reels: vec![1] }).collect(),
        scatter_win: 1_234_567,
        jackpot_line: None,
        winning_cells: iproduct!(0..machine.count_reels(), 0..machine.row_count).collect(),
    };
    let wins = WinBreakdown { spin: details.clone(), bonus: amount };
    let anticipation = Anticipation::default();
    let console = ConsoleView {
        balance: -amount,
        stake: amount,
        rtp: Some(0.5),
        wins,
        controls: None,
        has_owner_access: true,
        pool: Some(amount),
        bar_mode: BarMode::AutoSpinMenu,
        message: None,
    };
    let ticket = TicketView { casino_name: "Casino".to_owned(), amount, timestamp: 0, serial: "0".repeat(35) };
    let mut scenes = vec![
        Scene::Idle { stops: &half_stops, line_count: wager.line_count },
        Scene::Spinning { from: &whole_stops, to: &whole_stops, speed: 1.0, anticipation },
        Scene::Spinning { from: &whole_stops, to: &half_stops, speed: 1.0, anticipation },
        Scene::Spinning { from: &half_stops, to: &whole_stops, speed: 1.0, anticipation },
        Scene::Spinning { from: &half_stops, to: &half_stops, speed: 1.0, anticipation },
        Scene::Result { stops: &whole_stops, details: &details, style: ResultStyle::Static },
        Scene::Result { stops: &whole_stops, details: &details, style: ResultStyle::Total { amount, counts_up: true } },
        Scene::Celebration { tier: WinTier::Epic, amount, caption: "Caption".into() },
        Scene::Notice {
            symbol: machine.find_symbol("bonus"),
            title: "Title".into(),
            detail: "Detail".into(),
            amount: Some(amount),
        },
        Scene::Ticket(&ticket),
    ];
    match game.get_bonus_kind() {
        Some(BonusKind::Wheel { .. }) => scenes.push(Scene::Wheel { prize_index: 0, is_spinning: true }),
        Some(BonusKind::Pick { .. }) => {
            scenes.push(Scene::Pick { prizes: &[None, Some((5, true)), Some((9, false))], remaining_picks: 1 })
        }
        _ => {}
    }
    let house = HouseView {
        owner: "bob".to_owned(),
        funds: amount,
        debt: Money::ZERO,
        required_funds: (amount, amount),
        wallet_balance: Some(amount),
    };
    let past_round = HistoryEntry {
        time: 0,
        title: "Title".into(),
        stake: amount,
        win: amount,
        spin: Some((renderer, whole_stops, wager)),
    };
    let other_screens = [
        renderer.render_preview(&whole_stops),
        renderer.render_paytable(wager, None),
        renderer.render_paylines(wager),
        renderer.render_cash_screen(&CashView { balance: amount, has_vouchers: true, slot_count: 32, message: None }),
        renderer.render_history(&vec![past_round; 10]),
        renderer.render_owner_screen(&OwnerView {
            casino_name: String::new(),
            max_bet: None,
            statistics: Vec::new(),
            house: Some(house),
            message: None,
        }),
    ];
    scenes.iter().map(|scene| renderer.render_main_screen(scene, &console)).chain(other_screens).collect()
}

pub fn collect_textures(form: &Form) -> Vec<&str> {
    let get_textures = |element| match element {
        &Element::Image { ref texture, .. }
        | &Element::AnimatedImage { ref texture, .. }
        | &Element::Button { ref texture, .. } => std::slice::from_ref(texture),
        Element::Model { textures, .. } => textures,
        _ => &[],
    };
    form.iter_elements().flat_map(get_textures).map(|texture| &**texture).collect()
}

/// The text and bounds of each label and paragraph.
pub fn collect_labels(form: &Form) -> Vec<(String, Rect)> {
    let get_label = |element: &Element| match element {
        Element::Label { rect, styled_text, .. } | Element::Paragraph { rect, styled_text } => {
            Some((styled_text.text.to_string(), *rect))
        }
        _ => None,
    };
    form.iter_elements().filter_map(get_label).collect()
}

pub fn create_console() -> ConsoleView {
    ConsoleView {
        balance: Money::ZERO,
        stake: Money::ZERO,
        rtp: None,
        wins: WinBreakdown::default(),
        controls: None,
        has_owner_access: false,
        pool: None,
        bar_mode: BarMode::Idle,
        message: None,
    }
}
