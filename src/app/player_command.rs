//! The subcommands of `/casino`.

use crate::common::amount::parse_amount;
use crate::common::time::format_date_time;
use crate::common::{Money, Text};
use crate::ledger::{Account, LedgerError, LossLimit};
use crate::services::commands::{CommandSpec, split_verb};
use crate::services::wallet::CashPoint;
use crate::services::{CasinoContext, FundingSource, RequestResult, WalletService};
use crate::settings::keys;
use crate::tr;

pub const NAME: &str = "casino";
const USAGE: &str =
    "[balance | history | top | limit [<amount> | off] | deposit [<amount>] | cashout [notes [<amount>]]]";

type Reply = RequestResult<Vec<Text>>;

pub fn get_spec() -> CommandSpec {
    let description = tr!("Open your casino wallet: deposit, cash out, history, top wins and your daily loss limit");
    CommandSpec { name: NAME, aliases: &[], params: USAGE.to_owned(), description, privilege: None }
}

pub fn run_command(context: &mut CasinoContext, player: &str, text: &str) -> Reply {
    let ((verb, words), time) = (split_verb(text), context.host.get_time());
    let describe_usage = || tr!("Type: @1", format!("/{NAME} {USAGE}"));
    Ok(match (verb.as_str(), words.join(" ").to_lowercase().as_str()) {
        // Only for the server's console: a player gets the form.
        ("", _) => [
            describe_holdings(context, player)?,
            list_history(context, player, 3)?,
            list_top_wins(context, 3)?,
            vec![describe_usage()],
        ]
        .concat(),
        ("balance", "") => describe_holdings(context, player)?,
        ("history", "") => list_history(context, player, 10)?,
        ("top", "") => list_top_wins(context, 10)?,
        ("limit", "") => describe_loss_limit(context.ledger.get_loss_limit(time, player)?),
        ("limit", "off" | "none") => describe_loss_limit(context.ledger.set_loss_limit(time, player, None)?),
        ("limit", input) => {
            let limit = if input.parse() == Ok(Money::ZERO) {
                Money::ZERO
            } else {
                parse_amount(input, context.get_wallet_balance(player)?)?
            };
            describe_loss_limit(context.ledger.set_loss_limit(time, player, Some(limit))?)
        }
        ("deposit", input) => deposit_money(WalletService::new(context, player), input)?,
        ("cashout", "" | "voucher") => {
            let casino_name = context.settings.get(&keys::SERVER_CASINO_NAME);
            let voucher = WalletService::new(context, player).cash_out_voucher(&casino_name, CashPoint::COMMAND)?;
            vec![tr!("You got a voucher for @1.", voucher.amount)]
        }
        ("cashout", "notes" | "notes all" | "all") => {
            vec![WalletService::new(context, player).withdraw_notes(Money::MAX, CashPoint::COMMAND)?]
        }
        ("cashout", input) => {
            let available = context.get_wallet_balance(player)?;
            let required = parse_amount(input.strip_prefix("notes ").unwrap_or(input), available)?;
            if required > available {
                return Err(LedgerError::InsufficientFunds { available, required }.into());
            }
            vec![WalletService::new(context, player).withdraw_notes(required, CashPoint::COMMAND)?]
        }
        _ => return Err(describe_usage().into()),
    })
}

/// The wallet, the house and the debts of a player.
pub fn describe_holdings(context: &CasinoContext, player: &str) -> Reply {
    let (wallet, house) =
        (context.ledger.get_totals(Account::Wallet(player))?, FundingSource::from_player_house(player));
    let (funds, debt, owed) =
        (house.get_totals(context)?.balance, house.get_debt(context)?, context.ledger.get_amount_owed_to(player)?);
    let mut lines = vec![tr!("Wallet: @1. Bet so far: @2. Won: @3.", wallet.balance, wallet.wagered, wallet.paid)];
    lines.extend((funds + debt > Money::ZERO).then(|| tr!("House: @1, owing @2.", funds, debt)));
    lines.extend((owed > Money::ZERO).then(|| tr!("Wins that houses still owe: @1.", owed)));
    Ok(lines)
}

fn list_history(context: &CasinoContext, player: &str, limit: u32) -> Reply {
    let rounds = context.list_history(player, limit)?;
    let heading = if rounds.is_empty() { tr!("You have not played yet.") } else { tr!("Your last rounds") };
    let lines = rounds.iter().map(|round| {
        tr!(
            "@1, @2: bet @3, won @4",
            format_date_time(round.time),
            context.get_game_title(&round.game),
            round.stake,
            round.win
        )
    });
    Ok([heading].into_iter().chain(lines).collect())
}

fn list_top_wins(context: &CasinoContext, limit: usize) -> Reply {
    let wins = context.ledger.list_top_wins()?;
    let heading = if wins.is_empty() { tr!("Nobody has won yet.") } else { tr!("Top wins") };
    let lines = (1..=limit).zip(&wins).map(|(rank, win)| {
        tr!(
            "@1. @2 won @3 on @4, @5",
            rank,
            &win.player,
            win.win,
            context.get_game_title(&win.game),
            format_date_time(win.time)
        )
    });
    Ok([heading].into_iter().chain(lines).collect())
}

pub fn describe_loss_limit(LossLimit { limit, lost_today, pending }: LossLimit) -> Vec<Text> {
    let current = match limit {
        Some(limit) => tr!(
            "Your daily loss limit is @1, and you have lost @2 since midnight UTC.",
            limit,
            lost_today.max(Money::ZERO)
        ),
        None => tr!("You have no daily loss limit. Set one with /casino limit <amount>."),
    };
    let pending = pending.map(|(limit, start)| match limit {
        Some(limit) => tr!("A higher limit takes 24 hours. It rises to @1 at @2.", limit, format_date_time(start)),
        None => tr!("Removing the limit takes 24 hours. It ends at @1.", format_date_time(start)),
    });
    [current].into_iter().chain(pending).collect()
}

/// Deposits all vouchers and notes, or notes for at least the amount in `input`.
fn deposit_money(mut wallet: WalletService, input: &str) -> Reply {
    let mut lines = Vec::new();
    if matches!(input, "" | "all") {
        let vouchers = wallet.list_valid_vouchers()?;
        if !vouchers.is_empty() {
            lines.push(tr!("Your voucher was worth @1.", wallet.redeem_vouchers(&vouchers, .., CashPoint::COMMAND)?));
        }
        if vouchers.is_empty() || wallet.get_carried_cash()? > Money::ZERO {
            lines.push(wallet.deposit_notes(.., CashPoint::COMMAND)?);
        }
    } else {
        wallet.top_up_to(wallet.get_balance()? + parse_amount(input, wallet.get_carried_cash()?)?)?;
    }
    lines.push(tr!("Wallet: @1", wallet.get_balance()?));
    Ok(lines)
}
