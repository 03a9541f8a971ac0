//! The machine's part of the owner's screen.

use itertools::Itertools;

use super::bet_validator::WagerRefusal;
use super::state::{CabinetSession, CabinetSetup, Screen};
use crate::common::Text;
use crate::common::text::format_percent;
use crate::placement::cabinet::OwnerView;
use crate::services::forms::FormClick;
use crate::services::{BetRefusal, CasinoContext, RequestResult};
use crate::tr;

impl CabinetSetup {
    /// The range over all wagers.
    pub fn describe_rtp(&self) -> Text {
        let wagers = self.machine.get_slot_machine().iter_wagers();
        let rtps: Option<Vec<f64>> = wagers.map(|wager| self.machine.renderer.get_rtp(wager).get_total()).collect();
        match rtps.and_then(|rtps| rtps.into_iter().minmax().into_option()) {
            Some((lowest, highest)) => {
                [format_percent(lowest), format_percent(highest)].iter().dedup().join(" – ").into()
            }
            None => tr!("unknown"),
        }
    }
}

impl CabinetSession {
    pub fn handle_owner_action(&mut self, context: &mut CasinoContext, click: &FormClick) -> RequestResult {
        if !self.setup.cabinet.can_manage(context, &self.player) {
            self.set_screen(context, Screen::Main);
        }
        let message = self.setup.cabinet.handle_owner_click(context, &self.player, click)?;
        self.setup.update_status(context)?;
        self.show_owner_screen(context, message)
    }

    pub fn show_owner_screen(&mut self, context: &mut CasinoContext, message: Option<Text>) -> RequestResult {
        self.set_screen(context, Screen::Owner);
        let CabinetSetup { cabinet, machine, .. } = &*self.setup;
        let required_funds =
            machine.get_slot_machine().iter_wagers().map(|wager| machine.compute_required_funds(wager));
        let required_funds = required_funds.minmax().into_option().unwrap_or_default();
        let totals = cabinet.get_record(context)?.statistics;
        let counts = vec![
            (tr!("Spins"), totals.spins),
            (tr!("Winning spins"), totals.hits),
            (tr!("Scatter wins"), totals.scatters),
            (tr!("Bonus rounds"), totals.bonuses),
        ];
        let view = cabinet.load_owner_view(context, &self.player, counts, self.setup.describe_rtp(), required_funds)?;
        self.show_form(context, &machine.renderer.render_owner_screen(&OwnerView { message, ..view }))
    }

    pub fn notify_if_unfunded(&self, context: &mut CasinoContext) -> RequestResult {
        if self.setup.cabinet.site.funding.get_owner().is_none() {
            return Ok(());
        }
        let nearest = self.setup.load_validator(context)?.find_nearest_wager(self.wager);
        let is_unfunded =
            matches!(nearest, Err(WagerRefusal::Limit(BetRefusal::HouseCannotCover | BetRefusal::HouseInDebt)));
        self.setup.cabinet.notify_if_unfunded(context, is_unfunded)
    }
}
