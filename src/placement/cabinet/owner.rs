//! What the owner of any cabinet can do: name the casino, limit the bet, read the statistics, and deposit to and
//! withdraw from the house.

use super::handle::Cabinet;
use super::owner_view::{
    AMOUNT_FIELD, CASINO_NAME_FIELD, DEPOSIT_BUTTON, HouseView, MAX_BET_FIELD, OwnerView, SAVE_BUTTON, WITHDRAW_BUTTON,
};
use crate::common::amount::{parse_amount, parse_exact_amount};
use crate::common::money::group_thousands;
use crate::common::text::format_percent;
use crate::common::time::format_date;
use crate::common::{Money, Text};
use crate::host::{CabinetStatus, LogLevel};
use crate::services::forms::FormClick;
use crate::services::notices::notify_player;
use crate::services::{CasinoContext, FundingSource, RequestResult};
use crate::tr;

const MAX_CASINO_NAME_LENGTH: usize = 48;
/// The cabinets whose owners have been told that the house cannot cover any bet.
const UNFUNDED_NAMESPACE: &str = "dry";

impl Cabinet {
    /// Returns a message; `None` for the button that only opens the screen.
    pub fn handle_owner_click(
        &self,
        context: &mut CasinoContext,
        player: &str,
        click: &FormClick,
    ) -> RequestResult<Option<Text>> {
        if !self.can_manage(context, player) {
            return Err(tr!("Only this machine's owner may do that.").into());
        }
        let amount_input = click.get_input(AMOUNT_FIELD).unwrap_or_default();
        Ok(match click.button.as_str() {
            SAVE_BUTTON => Some(self.apply_configuration(context, click)?),
            DEPOSIT_BUTTON => Some(Self::deposit_to_house(context, player, amount_input)?),
            WITHDRAW_BUTTON => Some(Self::withdraw_from_house(context, player, amount_input)?),
            _ => None,
        })
    }

    /// `counts` are the game's own statistics, and `required_funds` are for its smallest and its largest bet.
    pub fn load_owner_view(
        &self,
        context: &CasinoContext,
        player: &str,
        counts: Vec<(Text, i64)>,
        exact_rtp: Text,
        required_funds: (Money, Money),
    ) -> RequestResult<OwnerView> {
        let (record, funding) = (self.get_record(context)?, &self.site.funding);
        let create_house_view = |owner: &str| -> RequestResult<HouseView> {
            Ok(HouseView {
                owner: owner.to_owned(),
                funds: funding.get_totals(context)?.balance,
                debt: funding.get_debt(context)?,
                required_funds,
                wallet_balance: (owner == player).then(|| context.get_wallet_balance(owner)).transpose()?,
            })
        };
        let totals = record.statistics;
        let observed_rtp =
            (totals.wagered > Money::ZERO).then(|| format_percent(totals.paid.as_mg() / totals.wagered.as_mg()));
        let mut statistics = vec![
            (tr!("Money in"), totals.money_in.into()),
            (tr!("Money out"), totals.money_out.into()),
            (tr!("Bets"), totals.wagered.into()),
            (tr!("Wins"), totals.paid.into()),
        ];
        statistics.extend(counts.into_iter().map(|(label, count)| (label, group_thousands(&count.to_string()).into())));
        statistics.extend([
            (tr!("Observed RTP"), observed_rtp.map_or_else(|| "–".into(), Text::from)),
            (tr!("Exact RTP"), exact_rtp),
            (tr!("Installed"), format_date(record.installed_at).into()),
        ]);
        Ok(OwnerView {
            casino_name: self.get_casino_name(context)?,
            max_bet: record.max_bet,
            statistics,
            house: funding.get_owner().map(create_house_view).transpose()?,
            message: None,
        })
    }

    /// Notifies the owner that the house cannot cover any bet, once until the cabinet has been seen open again.
    pub fn notify_if_unfunded(&self, context: &mut CasinoContext, is_unfunded: bool) -> RequestResult {
        let Some(owner) = self.site.funding.get_owner() else { return Ok(()) };
        match (is_unfunded, context.get_store().get_record::<bool>(UNFUNDED_NAMESPACE, &self.id)?) {
            (true, None) => {
                self.show_status(context, CabinetStatus::Closed);
                context.get_store().put_record(UNFUNDED_NAMESPACE, &self.id, &true)?;
                let (title, position) = (self.title.clone(), self.site.pos.to_string());
                notify_player(
                    context,
                    owner,
                    tr!(
                        "Your machine @1 at @2 is closed until you deposit money in your house account.",
                        title,
                        position
                    ),
                )
            }
            (false, Some(_)) => Ok(context.get_store().delete_record(UNFUNDED_NAMESPACE, &self.id)?),
            _ => Ok(()),
        }
    }

    fn apply_configuration(&self, context: &CasinoContext, click: &FormClick) -> RequestResult<Text> {
        let record = self.get_record(context)?;
        let casino_name = match click.get_input(CASINO_NAME_FIELD) {
            None => record.casino_name,
            Some(name) if name.chars().count() > MAX_CASINO_NAME_LENGTH => {
                return Err(tr!("A casino's name can have up to @1 characters.", MAX_CASINO_NAME_LENGTH).into());
            }
            Some(name) => Some(Text::from(name).to_string()).filter(|name| !name.is_empty()),
        };
        let max_bet = match click.get_input(MAX_BET_FIELD) {
            None => record.max_bet,
            Some("") => None,
            Some(input) => Some(parse_exact_amount(input)?),
        };
        self.save_configuration(context, casino_name.as_deref(), max_bet)?;
        Ok(tr!("Saved."))
    }

    fn deposit_to_house(context: &mut CasinoContext, player: &str, input: &str) -> RequestResult<Text> {
        let amount = parse_amount(input, context.get_wallet_balance(player)?)?;
        FundingSource::fund_player_house(context, player, amount)?;
        context.host.log(LogLevel::Action, format!("{} funds their house with {amount}.", player));
        Ok(tr!("You deposited @1 in your house account.", amount))
    }

    fn withdraw_from_house(context: &mut CasinoContext, player: &str, input: &str) -> RequestResult<Text> {
        let own_house = FundingSource::from_player_house(player);
        let amount =
            parse_amount(input, own_house.get_totals(context)?.balance - own_house.get_reserved_funds(context)?)?;
        own_house.withdraw_funds(context, player, amount)?;
        context.host.log(LogLevel::Action, format!("{} draws {amount} from their house.", player));
        Ok(tr!("You withdrew @1 to your wallet.", amount))
    }
}
