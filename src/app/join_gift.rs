//! The gift that each player gets once, and `/minegamesjoin`.

use crate::common::Text;
use crate::common::amount::parse_exact_amount;
use crate::host::LogLevel;
use crate::services::commands::CommandSpec;
use crate::services::{CasinoContext, RequestResult};
use crate::settings::{SettingValue, keys};
use crate::tr;

pub const COMMAND_NAME: &str = "minegamesjoin";
const USAGE: &str = "true | false | set <amount> | message <text|reset>";

pub fn get_spec() -> CommandSpec {
    let description = tr!("Set the gift that each player gets once");
    CommandSpec { name: COMMAND_NAME, aliases: &[], params: USAGE.to_owned(), description, privilege: Some("server") }
}

pub fn pay_gift(context: &mut CasinoContext, player: &str) -> RequestResult {
    let amount = context.settings.get(&keys::GIFT_AMOUNT);
    if context.settings.get(&keys::GIFT_ENABLED)
        && context.ledger.pay_join_gift(context.host.get_time(), player, amount)?
    {
        context.host.log(LogLevel::Action, format!("{player} gets the join gift of {amount}."));
        let message = format_welcome(context, player);
        context.host.send_chat(player, message);
    }
    Ok(())
}

fn format_welcome(context: &CasinoContext, player: &str) -> Text {
    let (template, amount) = (context.settings.get(&keys::GIFT_WELCOME), context.settings.get(&keys::GIFT_AMOUNT));
    if template.is_empty() {
        return tr!("Welcome! There is a gift of @1 in your casino wallet. /casino shows it.", amount);
    }
    template.replace("%amount%", &amount.to_string()).replace("%player%", player).into()
}

pub fn run_command(context: &mut CasinoContext, player: &str, text: &str) -> RequestResult<Vec<Text>> {
    let (verb, argument) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let describe_usage = || tr!("Type: @1", format!("/{COMMAND_NAME} {USAGE}"));
    let assignment = match (verb.to_lowercase().as_str(), argument.trim()) {
        ("", _) => None,
        ("set", input) if !input.is_empty() => {
            Some((&keys::GIFT_AMOUNT.setting, Some(SettingValue::Amount(parse_exact_amount(input)?))))
        }
        ("message", input) if !input.is_empty() => {
            let setting = &keys::GIFT_WELCOME.setting;
            Some((setting, (!input.eq_ignore_ascii_case("reset")).then(|| setting.parse(input)).transpose()?))
        }
        (flag, "") => Some((
            &keys::GIFT_ENABLED.setting,
            Some(keys::GIFT_ENABLED.setting.parse(flag).map_err(|_| describe_usage())?),
        )),
        _ => return Err(describe_usage().into()),
    };
    if let Some((setting, value)) = assignment {
        context.settings.save_value(setting, value.as_ref())?;
        context.host.log(
            LogLevel::Action,
            format!("{player} sets {} to {}.", setting.path, context.settings.get_value(setting)),
        );
    }
    let (amount, recipient_count) = (context.settings.get(&keys::GIFT_AMOUNT), context.ledger.count_gifted_players()?);
    let status = if context.settings.get(&keys::GIFT_ENABLED) {
        tr!("The join gift of @1 is on. Players who have had it: @2.", amount, recipient_count)
    } else {
        tr!("The join gift of @1 is off. Players who have had it: @2.", amount, recipient_count)
    };
    Ok(vec![status, tr!("Welcome message: @1", format_welcome(context, player))])
}
