//! `/casinoadmin`. Each change is written to the ledger's journal and the server's log, with its actor.

use super::player_command::describe_holdings;
use crate::common::amount::{parse_amount, parse_exact_amount};
use crate::common::time::{format_date, format_date_time, format_time};
use crate::common::{Money, Text};
use crate::host::LogLevel;
use crate::ledger::{Account, LedgerError, Serial, Voucher, VoucherState};
use crate::services::commands::{CommandSpec, split_verb};
use crate::services::scheduler::Timer;
use crate::services::wallet::archive_previous_account;
use crate::services::{CasinoContext, FundingSource, RequestResult};
use crate::tr;

pub const NAME: &str = "casinoadmin";
const USAGE: &str = "wallet <player> | credit <player> <amount> | debit <player> <amount> | voucher <serial> | \
                     cancel <serial> | unclaimed | giveback <account> [<player>] | takings [machines | days] | audit | backup";
const MAX_LIST_LENGTH: u32 = 15;

type Reply = RequestResult<Vec<Text>>;

pub fn get_spec() -> CommandSpec {
    let description = tr!("Inspect and correct the casino's wallets, vouchers and accounts");
    CommandSpec { name: NAME, aliases: &[], params: USAGE.to_owned(), description, privilege: Some("server") }
}

pub fn run_command(context: &mut CasinoContext, actor: &str, text: &str) -> Reply {
    let ((verb, words), time) = (split_verb(text), context.host.get_time());
    let subject = words.first().map(|word| word.to_lowercase());
    Ok(match (verb.as_str(), words.as_slice()) {
        ("wallet", [name]) => {
            let player = resolve_player(context, name)?;
            describe_player(context, &player)?
        }
        ("credit" | "debit", [name, amount @ ..]) if !amount.is_empty() => {
            adjust_wallet(context, actor, &verb, name, &amount.join(" "))?
        }
        ("voucher", [_, ..]) => vec![describe_voucher(
            &context.ledger.get_voucher(parse_serial(&words)?)?.ok_or(LedgerError::UnknownVoucher)?,
        )],
        ("cancel", [_, ..]) => {
            let Voucher { serial, amount, player, .. } =
                context.ledger.cancel_voucher(time, parse_serial(&words)?, actor)?;
            context.host.log(
                LogLevel::Action,
                format!("{actor} cancels the voucher {serial}, and refunds {amount} to {player}."),
            );
            vec![tr!("The voucher is cancelled, and @1 is back in the wallet of @2.", amount, player)]
        }
        ("unclaimed", []) => list_archives(context)?,
        ("giveback", [account]) => {
            restore_archive(context, actor, account, account.split('#').next().unwrap_or(account))?
        }
        ("giveback", [account, recipient]) => restore_archive(context, actor, account, recipient)?,
        ("takings", []) => [list_cabinet_takings(context)?, list_daily_takings(context)?].concat(),
        ("takings", [_]) if matches!(subject.as_deref(), Some("machines" | "machine")) => {
            list_cabinet_takings(context)?
        }
        ("takings", [_]) if matches!(subject.as_deref(), Some("days" | "day")) => list_daily_takings(context)?,
        ("audit", []) => context.ledger.run_audit()?.format_report(),
        ("backup", []) => {
            let store = context.get_store();
            store.start_backup(
                store.get_path().with_file_name(format_time(time, "minislots-backup-%Y%m%d-%H%M%S.sqlite")),
            );
            context.start_timer(0.1, Timer::PollBackup { player: actor.to_owned() });
            vec![tr!("Writing a backup of the casino's database.")]
        }
        _ => return Err(tr!("Type: @1", format!("/{NAME} {USAGE}")).into()),
    })
}

pub fn poll_backup(context: &mut CasinoContext, player: String) {
    let message = match context.get_store().poll_backup() {
        None => return context.start_timer(0.5, Timer::PollBackup { player }),
        Some(Ok(path)) => {
            tr!("The backup is in the world directory: @1", path.file_name().unwrap_or_default().display().to_string())
        }
        Some(Err(error)) => tr!("The backup failed: @1.", error.to_string()),
    };
    context.host.log(LogLevel::Action, format!("Backup for {player}: {message}"));
    context.host.send_chat(&player, message);
}

/// Finds a wallet's owner in any letter case. A deleted account of that name is archived first.
fn resolve_player(context: &mut CasinoContext, name: &str) -> RequestResult<String> {
    let player = context
        .ledger
        .find_wallet_owner(name)?
        .or_else(|| context.host.world.has_account(name).then(|| name.to_owned()));
    let player = player.ok_or_else(|| tr!("There is no player called \"@1\".", name))?;
    archive_previous_account(context, &player)?;
    Ok(player)
}

/// A debit stops at zero.
fn adjust_wallet(context: &mut CasinoContext, actor: &str, verb: &str, name: &str, input: &str) -> Reply {
    let player = resolve_player(context, name)?;
    let (wallet, balance) = (Account::Wallet(&player), context.get_wallet_balance(&player)?);
    let (source, target, amount) = match verb {
        "credit" => (Account::Outside, wallet, parse_exact_amount(input)?),
        _ => (wallet, Account::Outside, parse_amount(input, balance)?.min(balance)),
    };
    if amount > Money::ZERO {
        context.ledger.move_funds(context.host.get_time(), source, target, amount, verb, actor)?;
        context.host.log(LogLevel::Action, format!("{actor} {verb}s the wallet of {player} with {amount}."));
    }
    Ok(vec![tr!("The wallet of @1 now holds @2.", &player, context.get_wallet_balance(&player)?)])
}

fn describe_player(context: &CasinoContext, player: &str) -> Reply {
    let mut lines = [vec![player.into()], describe_holdings(context, player)?].concat();
    lines.extend(context.ledger.list_open_vouchers(player, MAX_LIST_LENGTH)?.iter().map(describe_voucher));
    for archive in context.ledger.list_archives(Some(player))? {
        lines.push(describe_archive(context, &archive)?);
    }
    Ok(lines)
}

fn describe_archive(context: &CasinoContext, archive: &str) -> RequestResult<Text> {
    let house_balance = FundingSource::from_player_house(archive).get_totals(context)?.balance;
    Ok(tr!("Deleted account @1: wallet @2, house @3", archive, context.get_wallet_balance(archive)?, house_balance))
}

fn list_archives(context: &CasinoContext) -> Reply {
    let archives = context.ledger.list_archives(None)?;
    let heading = tr!("Deleted accounts: @1. /casinoadmin giveback <account> [<player>] returns one.", archives.len());
    let lines = archives.iter().rev().take(MAX_LIST_LENGTH as usize).map(|archive| describe_archive(context, archive));
    [Ok(heading)].into_iter().chain(lines).collect()
}

/// `account` is the name of an archive, or of a player who has only one.
fn restore_archive(context: &mut CasinoContext, actor: &str, account: &str, recipient: &str) -> Reply {
    if !context.host.world.has_account(recipient) {
        return Err(tr!("There is no player called \"@1\".", recipient).into());
    }
    // Either account may have been deleted without the casino having seen its name since.
    for player in [account, recipient] {
        archive_previous_account(context, player)?;
    }
    let [archive] = &context.ledger.list_archives(Some(account))?[..] else {
        return Err(tr!(
            "\"@1\" matches no deleted account, or more than one. /casinoadmin unclaimed lists their names.",
            account
        )
        .into());
    };
    context.ledger.restore_archive(context.host.get_time(), archive, recipient, actor)?;
    context.host.log(LogLevel::Action, format!("{actor} gives the wallet and house of {archive} to {recipient}."));
    describe_player(context, recipient)
}

fn parse_serial(words: &[&str]) -> Result<Serial, Text> {
    let describe_format = |_| {
        tr!(
            "Type the voucher's serial number, of 32 letters and digits. /casinoadmin wallet <player> lists a player's vouchers."
        )
    };
    words.concat().parse().map_err(describe_format)
}

fn describe_voucher(Voucher { serial, amount, player, time, state, .. }: &Voucher) -> Text {
    let state = match state {
        VoucherState::Open => tr!("not yet redeemed"),
        VoucherState::Redeemed { by, at } => tr!("redeemed by @1, @2", by, format_date_time(*at)),
        VoucherState::Cancelled { by, at } => tr!("cancelled by @1, @2", by, format_date_time(*at)),
    };
    tr!(
        "Voucher @1 for @2, printed for @3, @4: @5",
        serial.to_string(),
        *amount,
        player,
        format_date_time(*time),
        state
    )
}

fn describe_takings(label: Text, round_count: i64, wagered: Money, paid: Money) -> Text {
    tr!("@1: @2 rounds, bets @3, wins @4, takings @5", label, round_count, wagered, paid, wagered - paid)
}

fn list_cabinet_takings(context: &CasinoContext) -> Reply {
    let lines = context.ledger.list_busiest_cabinets(MAX_LIST_LENGTH)?.into_iter().map(|cabinet| {
        let (label, totals) =
            (Text::join([context.get_game_title(&cabinet.machine), cabinet.position.into()], " "), cabinet.statistics);
        describe_takings(label, totals.spins, totals.wagered, totals.paid)
    });
    Ok([tr!("Takings of the busiest machines")].into_iter().chain(lines).collect())
}

fn list_daily_takings(context: &CasinoContext) -> Reply {
    let days = context.ledger.list_daily_totals(MAX_LIST_LENGTH)?;
    let lines = days
        .into_iter()
        .map(|totals| describe_takings(format_date(totals.day).into(), totals.rounds, totals.wagered, totals.paid));
    Ok([tr!("Takings by day")].into_iter().chain(lines).collect())
}
