//! Amounts as people type them, in every command and form that takes one.

use anyhow::Result;

use crate::stations::*;
use crate::support::*;

#[test]
fn every_command_takes_ordinary_amounts_and_names_both_interpretations_of_an_ambiguous_one() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    for (command, expected) in [
        ("/casinoadmin credit alice 1k", "2,000 Mg"),
        ("/casinoadmin credit alice 1 000", "3,000 Mg"),
        ("/casinoadmin credit alice 1.000,50", "4,000.50 Mg"),
        ("/casinoadmin debit alice 0,50", "4,000 Mg"),
        ("/casinoadmin debit alice half", "2,000 Mg"),
        ("/casinoadmin credit alice 1.000", "could mean 1,000 or 1."),
        ("/casinoadmin credit alice all", "no total"),
        ("/casino cashout notes half", "You got 1,000 Mg in notes"),
        ("/casino deposit half", "Wallet: 1,500 Mg"),
        ("/minegameadmin set global game.max-payout 50k", "is now 50000"),
        ("/minegameadmin set global game.max-payout 50.000", "could mean 50,000 or 50."),
        ("/rouletteadmin create", "is built"),
        ("/roulette red 2,50", "You have 2.50 Mg on red"),
        ("/roulette black half", "You have 998.75 Mg on black"),
        ("/roulette all green", "You have 998.75 Mg on green"),
        ("/casinoadmin credit alice 30", "30 Mg"),
        ("/casinoadmin debit alice 1,000", "now holds 0 Mg"),
    ] {
        assert_reply(&alice, command, expected);
    }
    assert_consistent(&server)
}
