//! Sets aside what a deleted account owned, so that whoever registers its name starts with nothing.
//!
//! An archive is a wallet and a house under a name such as `alice#1`, which no player can register.

use super::accounts::{Account, House, Posting};
use super::error::Result;
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::Durability;

/// For each player, the registration id of the account that the wallet belongs to.
const REGISTRATIONS: &str = "registrations";
/// The id of a name that had no account when its wallet was created. The first registration keeps that wallet.
const UNREGISTERED: &str = "unregistered";
/// The archives that have not been given back, each with its creation time.
const ARCHIVES: &str = "archives";

impl Ledger {
    /// If `registration_id` is new for `player`, archives what the name owns, and returns the archive's name.
    pub fn archive_previous_account(
        &self,
        time: Timestamp,
        player: &str,
        registration_id: &str,
    ) -> Result<Option<String>> {
        let known_id: Option<String> = self.store.get_record(REGISTRATIONS, player)?;
        if known_id.as_deref() == Some(registration_id) {
            return Ok(None);
        }
        self.run_transaction(Durability::Buffered, || {
            self.store.put_record(REGISTRATIONS, player, &registration_id)?;
            if known_id.as_deref() == Some(UNREGISTERED) {
                return Ok(None);
            }
            let sql = "UPDATE players SET day_loss = 0, loss_limit = NULL, next_limit = NULL, next_limit_at = NULL WHERE name = ?1";
            self.store.execute(sql, [player])?;
            self.store.execute("DELETE FROM transfers WHERE player = ?1", [player])?;
            if !self.has_holdings(player)? {
                return Ok(None);
            }
            let mut number = 1;
            while self.store.get_record::<Timestamp>(ARCHIVES, &format!("{player}#{number}"))?.is_some() {
                number += 1;
            }
            let archive = format!("{player}#{number}");
            self.store.put_record(ARCHIVES, &archive, &time)?;
            self.hide_history(player)?;
            self.move_holdings(time, player, &archive, "archive", "")?;
            Ok(Some(archive))
        })
    }

    /// Lets the first account that is registered as `player` keep what is paid to that name from now on.
    pub(super) fn reserve_for_first_registration(&self, player: &str) -> Result<()> {
        if !self.has_holdings(player)? {
            self.store.put_record(REGISTRATIONS, player, &UNREGISTERED)?;
        }
        Ok(())
    }

    /// The archives, oldest first: all of them, or those whose own name or player name is `filter`.
    pub fn list_archives(&self, filter: Option<&str>) -> Result<Vec<String>> {
        let is_match = |archive: &String| {
            let player = archive.split('#').next().unwrap_or(archive);
            filter.is_none_or(|name| name.eq_ignore_ascii_case(archive) || name.eq_ignore_ascii_case(player))
        };
        let archives = self.store.list_records::<Timestamp>(ARCHIVES)?;
        Ok(archives.into_iter().map(|(archive, _)| archive).filter(is_match).collect())
    }

    pub fn restore_archive(&self, time: Timestamp, archive: &str, player: &str, actor: &str) -> Result<()> {
        self.run_transaction(Durability::Buffered, || {
            self.store.delete_record(ARCHIVES, archive)?;
            self.move_holdings(time, archive, player, "giveback", actor)?;
            self.pay_debts(time, player).map(drop)
        })
    }

    /// Every debt, voucher and stake begins with a posting to the wallet or the house.
    fn has_holdings(&self, player: &str) -> Result<bool> {
        let names = [Account::Wallet(player), Account::House(&House::Player(player.to_owned()))]
            .map(|account| account.to_string());
        Ok(self.store.query_value("SELECT count(*) > 0 FROM accounts WHERE name IN (?1, ?2)", names)?)
    }

    fn move_holdings(&self, time: Timestamp, from: &str, to: &str, reason: &str, actor: &str) -> Result<()> {
        let houses = [from, to].map(|owner| House::Player(owner.to_owned()));
        let pairs =
            [(Account::Wallet(from), Account::Wallet(to)), (Account::House(&houses[0]), Account::House(&houses[1]))];
        for (source, target) in pairs {
            let totals = self.get_totals(source)?;
            if totals.balance != Money::ZERO {
                self.move_funds_unchecked(time, source, target, totals.balance, reason, actor)?;
            }
            let mut posting = Posting::default();
            posting.add_turnover(target, totals.wagered, totals.paid);
            self.apply_posting(&posting)?;
            self.store.execute("DELETE FROM accounts WHERE name = ?1", [source.to_string()])?;
        }
        for sql in [
            "UPDATE debts SET owner = ?2 WHERE owner = ?1",
            "UPDATE debts SET player = ?2 WHERE player = ?1",
            "UPDATE stakes SET player = ?2 WHERE player = ?1",
            "UPDATE vouchers SET player = ?2 WHERE player = ?1 AND closed_at IS NULL",
        ] {
            self.store.execute(sql, (from, to))?;
        }
        Ok(())
    }
}
