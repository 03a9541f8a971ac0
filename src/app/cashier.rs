//! The form of `/casino`. Each button runs a subcommand, and the form shows the reply.

use super::player_command::{describe_holdings, describe_loss_limit, run_command};
use crate::common::time::format_time;
use crate::common::{Money, Pos, Text};
use crate::formspec::panel::{self, BODY_TEXT, ButtonStyle, CLOSE_BUTTON, MARGIN, MUTED_COLOR, SMALL_TEXT, WIN_COLOR};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::ledger::LossLimit;
use crate::services::forms::{FormAnchor, FormClick};
use crate::services::{CasinoContext, InstanceId, RequestError, RequestResult, WalletService};
use crate::tr;

const AMOUNT_FIELD: &str = "amount";
const LIMIT_FIELD: &str = "limit";
const DEPOSIT_BUTTON: &str = "deposit";
const NOTES_BUTTON: &str = "notes";
const VOUCHER_BUTTON: &str = "voucher";
const SET_LIMIT_BUTTON: &str = "set_limit";
const REMOVE_LIMIT_BUTTON: &str = "remove_limit";

/// The rows of each list while both are shown, and of one that is expanded.
const LIST_LENGTHS: (usize, usize) = (4, 10);
const ROW_HEIGHT: f64 = 0.8;
const LIST_AREA: Rect = Rect::new(11.3, 1.9, 14.3, 10.3);
/// The form is wider than a station's, for the lists.
const WIDTH: f64 = LIST_AREA.x + LIST_AREA.w + MARGIN;

/// What the right column shows. Its string form is the name of the button that selects it.
#[derive(Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Page {
    #[default]
    Overview,
    History,
    TopWins,
}

/// A table of three columns. The flag marks a row whose last column is a profit.
struct List {
    page: Page,
    title: Text,
    placeholder: Text,
    rows: Vec<([Text; 3], bool)>,
}

pub fn handle_form_click(context: &mut CasinoContext, player: &str, click: &FormClick) -> RequestResult {
    let [amount, limit] = [AMOUNT_FIELD, LIMIT_FIELD].map(|field| click.get_input(field).unwrap_or_default());
    let result = match click.button.as_str() {
        CLOSE_BUTTON => {
            context.close_form(player);
            return Ok(());
        }
        DEPOSIT_BUTTON => run_command(context, player, &format!("deposit {amount}")),
        NOTES_BUTTON => run_command(context, player, &format!("cashout notes {amount}")),
        VOUCHER_BUTTON if amount.is_empty() || amount.eq_ignore_ascii_case("all") => {
            run_command(context, player, "cashout")
        }
        VOUCHER_BUTTON => Err(tr!("A voucher is always for your whole wallet. Leave the amount empty.").into()),
        SET_LIMIT_BUTTON if limit.is_empty() => Err(tr!("Type the most that you are willing to lose in a day.").into()),
        SET_LIMIT_BUTTON => run_command(context, player, &format!("limit {limit}")),
        REMOVE_LIMIT_BUTTON => run_command(context, player, "limit off"),
        button => return show_page(context, player, button.parse().unwrap_or_default(), None),
    };
    let message = match result {
        Ok(lines) => Text::join(lines, " "),
        Err(RequestError::Refused(reason)) => reason,
        Err(outage) => return Err(outage),
    };
    show_page(context, player, Page::Overview, Some(message))
}

pub fn show_form(context: &mut CasinoContext, player: &str) -> RequestResult {
    show_page(context, player, Page::Overview, None)
}

fn show_page(context: &mut CasinoContext, player: &str, page: Page, message: Option<Text>) -> RequestResult {
    let mut form = panel::create_panel(tr!("Cashier"), "#8a1830", WIDTH, panel::HEIGHT);
    add_wallet(&mut form, WalletService::new(context, player))?;
    let loss_limit = context.ledger.get_loss_limit(context.host.get_time(), player)?;
    add_loss_limit(&mut form, &loss_limit);
    let half = Rect { h: LIST_AREA.h / 2.0 - 0.1, ..LIST_AREA };
    match page {
        Page::Overview => {
            add_list(&mut form, half, load_history(context, player)?, false);
            add_list(&mut form, half.translate_by(0.0, half.h + 0.2), load_top_wins(context)?, false);
        }
        Page::History => add_list(&mut form, LIST_AREA, load_history(context, player)?, true),
        Page::TopWins => add_list(&mut form, LIST_AREA, load_top_wins(context)?, true),
    }
    let footer = match message {
        Some(message) => panel::create_note(message).with_color(GOLD),
        None => {
            let pending_limit = describe_loss_limit(loss_limit).into_iter().filter(|_| loss_limit.pending.is_some());
            panel::create_note(Text::join(describe_holdings(context, player)?.into_iter().chain(pending_limit), " "))
        }
    };
    form.add_paragraph(Rect::new(MARGIN, 12.3, WIDTH - 2.0 * MARGIN, 1.55), footer);
    let anchor = FormAnchor { instance: InstanceId::Cashier, pos: Pos::default(), max_distance: f64::INFINITY };
    context.show_form(player, anchor, &form);
    Ok(())
}

/// The part of a row of the left column from `left` to `right`.
fn get_cell(y: f64, height: f64, left: f64, right: f64) -> Rect {
    Rect::new(MARGIN + left, y, right - left, height)
}

fn add_wallet(form: &mut Form, wallet: WalletService) -> RequestResult {
    let (balance, cash) = (wallet.get_balance()?, wallet.get_carried_cash()?);
    let voucher_count = wallet.list_valid_vouchers()?.len();
    panel::add_inset(form, get_cell(1.9, 7.35, 0.0, 10.2));
    panel::add_centered_text(
        form,
        get_cell(1.95, 0.8, 0.0, 10.2),
        StyledText::new_heading(tr!("Your wallet"), BODY_TEXT),
    );
    if balance < Money::ZERO {
        let debt = StyledText::new(balance, panel::LARGE_TEXT).with_color(panel::LOSS_COLOR);
        panel::add_centered_text(form, get_cell(2.7, 1.5, 0.3, 9.9), debt);
    } else {
        panel::add_amount(form, get_cell(2.7, 1.5, 0.3, 9.9), balance);
    }
    let carried = match voucher_count {
        0 => tr!("You carry @1 in notes", cash),
        count => tr!("You carry @1, and vouchers: @2", cash, count),
    };
    panel::add_centered_text(form, get_cell(4.2, 0.7, 0.0, 10.2), panel::create_note(carried));
    panel::add_text(form, get_cell(5.05, 1.1, 0.3, 6.7), panel::create_note(tr!("Amount (empty: all)")));
    // Enter selects no direction.
    form.add_field(get_cell(5.05, 1.1, 6.7, 9.9), AMOUNT_FIELD, "", "");
    let style = ButtonStyle::Primary.unlit_unless(cash > Money::ZERO || voucher_count > 0);
    panel::add_button(form, get_cell(6.35, 1.25, 0.3, 4.2), DEPOSIT_BUTTON, tr!("Deposit"), style);
    let style = ButtonStyle::Secondary.unlit_unless(balance > Money::ZERO);
    panel::add_button(form, get_cell(6.35, 1.25, 4.35, 9.9), NOTES_BUTTON, tr!("Cash out notes"), style);
    panel::add_button(form, get_cell(7.75, 1.25, 0.3, 9.9), VOUCHER_BUTTON, tr!("Cash out all as a voucher"), style);
    Ok(())
}

fn add_loss_limit(form: &mut Form, loss_limit: &LossLimit) {
    panel::add_inset(form, get_cell(9.45, 2.75, 0.0, 10.2));
    let heading = match loss_limit.limit {
        Some(limit) => tr!("Daily loss limit: @1", limit),
        None => tr!("Daily loss limit: none"),
    };
    panel::add_text(form, get_cell(9.5, 0.7, 0.3, 9.9), StyledText::new_heading(heading, SMALL_TEXT));
    let lost = tr!("Lost today: @1", loss_limit.lost_today.max(Money::ZERO));
    panel::add_text(form, get_cell(10.15, 0.7, 0.3, 9.9), panel::create_note(lost));
    form.add_field(get_cell(10.9, 1.15, 0.3, 3.2), LIMIT_FIELD, "", SET_LIMIT_BUTTON);
    panel::add_button(form, get_cell(10.9, 1.15, 3.35, 6.2), SET_LIMIT_BUTTON, tr!("Set"), ButtonStyle::Secondary);
    let style = ButtonStyle::Secondary.unlit_unless(loss_limit.limit.is_some());
    panel::add_button(form, get_cell(10.9, 1.15, 6.35, 9.9), REMOVE_LIMIT_BUTTON, tr!("Remove"), style);
}

fn load_history(context: &CasinoContext, player: &str) -> RequestResult<List> {
    let rounds = context.list_history(player, LIST_LENGTHS.1 as u32)?;
    let rows = rounds.iter().map(|round| {
        let game = Text::join([format_time(round.time, "%H:%M").into(), context.get_game_title(&round.game)], " ");
        ([game, tr!("bet @1", round.stake), tr!("won @1", round.win)], round.win > round.stake)
    });
    let (title, placeholder) = (tr!("Your last rounds"), tr!("You have not played yet."));
    Ok(List { page: Page::History, title, placeholder, rows: rows.collect() })
}

fn load_top_wins(context: &CasinoContext) -> RequestResult<List> {
    let rows = (1..=LIST_LENGTHS.1).zip(context.ledger.list_top_wins()?).map(|(rank, win)| {
        ([format!("{rank}. {}", win.player).into(), context.get_game_title(&win.game), win.win.into()], true)
    });
    let (title, placeholder) = (tr!("Top wins"), tr!("Nobody has won yet."));
    Ok(List { page: Page::TopWins, title, placeholder, rows: rows.collect() })
}

fn add_list(form: &mut Form, rect: Rect, list: List, is_expanded: bool) {
    let get_row = |index: usize| Rect { y: rect.y + 1.55 + ROW_HEIGHT * index as f64, h: ROW_HEIGHT, ..rect };
    panel::add_inset(form, rect);
    let heading_rect = Rect::new(rect.x + 0.3, rect.y + 0.2, 9.5, 1.15);
    panel::add_text(form, heading_rect, StyledText::new_heading(list.title, BODY_TEXT));
    let button_rect = Rect { x: rect.get_right() - 3.5, w: 3.3, ..heading_rect };
    if is_expanded {
        panel::add_button(form, button_rect, Page::Overview, tr!("Back"), ButtonStyle::Secondary);
    } else if list.rows.len() > LIST_LENGTHS.0 {
        panel::add_button(form, button_rect, list.page, tr!("More"), ButtonStyle::Secondary);
    } else if list.rows.is_empty() {
        panel::add_centered_text(form, get_row(1), panel::create_note(list.placeholder));
    }
    let row_count = if is_expanded { LIST_LENGTHS.1 } else { LIST_LENGTHS.0 };
    let edges = if list.page == Page::History { [0.3, 6.5, 9.9, rect.w] } else { [0.3, 4.9, 9.9, rect.w] };
    for (index, (cells, is_profit)) in list.rows.into_iter().take(row_count).enumerate() {
        if index % 2 == 0 {
            form.add_box(get_row(index), "#ffffff14");
        }
        for (column, text) in cells.into_iter().enumerate() {
            let cell = Rect { x: rect.x + edges[column], w: edges[column + 1] - edges[column], ..get_row(index) };
            let color = if column == 2 && is_profit { WIN_COLOR } else { MUTED_COLOR };
            panel::add_text(form, cell, panel::create_note(text).with_color(color));
        }
    }
}
