//! Routes each event and timer of the open casino, and reports refusals and outages.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::rate_limiter::RateLimiter;
use super::registry::{GameRegistry, STATION_GAMES};
use super::{api_calls, cashier, join_gift, operator_command, player_command};
use crate::common::Text;
use crate::games::custom::CustomGames;
use crate::host::{Effect, Event, LogLevel};
use crate::placement::cabinet::{CabinetGame, CabinetManager};
use crate::placement::station::StationManager;
use crate::placement::{GameTimer, PlayerAction};
use crate::services::notices::deliver_notices;
use crate::services::scheduler::Timer;
use crate::services::{CasinoContext, InstanceId, RequestError, RequestResult, WalletService, describe_outage, wallet};
use crate::store::StoreError;
use crate::tr;

/// The seconds between attempts to write to the ledger during an outage.
const PROBE_INTERVAL: f64 = 1.0;

pub struct EventDispatcher {
    context: CasinoContext,
    cabinets: CabinetManager,
    stations: StationManager,
    custom_games: Rc<CustomGames>,
    /// The games whose odds are still being computed.
    unchecked_games: Vec<Rc<dyn CabinetGame>>,
    rate_limiter: RateLimiter,
    /// The cause of the current outage and the store's commit count then, so that each outage is logged once.
    logged_outage: Option<(String, u64)>,
    is_shutting_down: bool,
}

impl EventDispatcher {
    /// Catches up with what a restored ledger lacks, and ends the rounds that a stopped server left open.
    pub fn open(mut context: CasinoContext, registry: &GameRegistry) -> RequestResult<Self> {
        let CasinoContext { ledger, host, .. } = &mut context;
        if let count @ 1.. = ledger.catch_up_on_vouchers(host.get_time())? {
            host.log(
                LogLevel::Warning,
                format!("The ledger is older than the world; {count} used voucher(s) stay used."),
            );
        }
        if let count @ 1.. = ledger.catch_up_on_imports(host.get_time())? {
            host.log(
                LogLevel::Warning,
                format!("The ledger is older than the world; {count} import(s) are paid again."),
            );
        }
        if let count @ 1.. = ledger.recover_stakes(host.get_time())? {
            host.log(
                LogLevel::Action,
                format!("Cashed out or returned {count} bets that were open when the server stopped."),
            );
        }
        let mut unchecked_games = registry.cabinet_games.list_games();
        log_setting_conflicts(&mut context, &mut unchecked_games);
        Ok(Self {
            unchecked_games,
            cabinets: CabinetManager::new(Rc::clone(&registry.cabinet_games)),
            stations: StationManager::load(&mut context, STATION_GAMES)?,
            custom_games: Rc::clone(&registry.custom_games),
            context,
            rate_limiter: RateLimiter::default(),
            logged_outage: None,
            is_shutting_down: false,
        })
    }

    pub fn get_next_deadline(&self) -> f64 {
        self.context.scheduler.get_next_deadline().min(self.stations.get_next_deadline())
    }

    pub fn handle_event(&mut self, now: f64, event: Event) {
        let CasinoContext { host, currency, currency_loader, ledger, .. } = &mut self.context;
        host.now = now;
        currency_loader.update_registry(currency, host, ledger);
        self.admit_event(event);
    }

    pub fn finish_event(&mut self) -> Vec<Effect> {
        wallet::finish_event(&mut self.context);
        self.context.host.take_effects()
    }

    fn admit_event(&mut self, event: Event) {
        if let Event::Fields { player, fields } = &event {
            if fields.contains_key("quit") {
                return self.end_session(player);
            }
            // Scrolling submits fields too, and so does a click on a form that has been replaced since.
            if self.context.forms.parse_click(player, fields).is_none() {
                return;
            }
        }
        let Some(event) = self.rate_limiter.admit_event(&mut self.context, event) else { return };
        let player = event.get_player().map(str::to_owned);
        let result = self.dispatch_event(event);
        self.report_result(player.as_deref(), result);
    }

    fn dispatch_event(&mut self, event: Event) -> RequestResult {
        let Self { context, cabinets, stations, .. } = self;
        if let Some(player) = event.get_requester() {
            WalletService::new(context, player).recover_transfers()?;
        }
        match event {
            Event::Tick => {
                self.run_timers();
                self.stations.handle_tick(&mut self.context)?;
            }
            Event::Shutdown => {
                self.is_shutting_down = true;
                cabinets.close_all(context)?;
                stations.close_all(context)?;
            }
            Event::Join { player } => {
                stations.handle_join(&player);
                WalletService::new(context, &player).handle_join()?;
                deliver_notices(context, &player)?;
                join_gift::pay_gift(context, &player)?;
            }
            Event::Leave { player } => {
                stations.handle_leave(&player);
                self.end_session(&player);
                self.rate_limiter.remove_player(&player);
                self.context.player_state.remove_player(&player);
                WalletService::new(&mut self.context, &player).handle_leave();
            }
            Event::Died { player } | Event::InteractRevoked { player } => {
                self.end_session(&player);
                self.stations.interrupt_player(&mut self.context, &player)?;
            }
            Event::FormReplaced { player } => self.end_session(&player),
            Event::Command { player, name, text } => self.run_command(&player, &name, &text)?,
            Event::Fields { player, fields } => self.handle_form_click(&player, &fields)?,
            Event::CashSlotChanged { player } => {
                cabinets.handle_action(context, &player, PlayerAction::CashSlotChanged)?
            }
            Event::CabinetUsed { player, pos } => cabinets.handle_use(context, &player, pos)?,
            Event::CabinetPlaced { player, pos } => cabinets.handle_placed(context, &player, pos)?,
            Event::CabinetDigRequested { player, pos } => cabinets.handle_dig_request(context, &player, pos)?,
            Event::CabinetLoaded { pos } => cabinets.handle_loaded(context, pos)?,
            Event::StationClicked { player, pos, is_punch } => {
                stations.handle_block_click(context, &player, pos, is_punch)?
            }
            Event::SurfacePicked { player, under, above } => {
                stations.handle_surface_picked(context, &player, under, above)?
            }
            Event::AreaEmerged { request_id } => stations.handle_emerged(request_id),
            Event::PlayRound { request_id, player, request } => {
                let result = self.custom_games.play_round(context, &player, &request);
                api_calls::send_reply(context, request_id, result)?;
            }
            Event::QueryBalance { request_id, player } => {
                let result = api_calls::query_balance(context, &player);
                api_calls::send_reply(context, request_id, result)?;
            }
            Event::BuildStation { game, pose, grid_size: (reels, rows) } => {
                let game = GameRegistry::find_station_game(&game).map_err(Text::from)?;
                stations.build_station(
                    context,
                    game,
                    pose,
                    game.parse_grid_size(&[&reels.to_string(), &rows.to_string()])?,
                )?;
            }
        }
        Ok(())
    }

    fn run_command(&mut self, player: &str, name: &str, text: &str) -> RequestResult {
        let context = &mut self.context;
        let reply = match name {
            player_command::NAME if text.trim().is_empty() && context.host.is_online(player) => {
                self.cabinets.end_session(context, player);
                return cashier::show_form(context, player);
            }
            player_command::NAME => player_command::run_command(context, player, text)?,
            operator_command::NAME => operator_command::run_command(context, player, text)?,
            join_gift::COMMAND_NAME => join_gift::run_command(context, player, text)?,
            _ => self.stations.run_command(context, player, name, text)?,
        };
        if !reply.is_empty() {
            context.host.send_chat(player, Text::join(reply, "\n"));
        }
        Ok(())
    }

    fn handle_form_click(&mut self, player: &str, fields: &BTreeMap<String, String>) -> RequestResult {
        let Some(click) = self.context.forms.parse_click(player, fields) else { return Ok(()) };
        if !click.anchor.is_in_reach(&self.context.host, player) {
            self.end_session(player);
            return Err(tr!("You are too far away.").into());
        }
        match click.anchor.instance {
            InstanceId::Cabinet(_) => {
                self.cabinets.handle_action(&mut self.context, player, PlayerAction::FormClick(&click))
            }
            InstanceId::Station(..) => self.stations.handle_form_click(&mut self.context, player, &click),
            InstanceId::Cashier => cashier::handle_form_click(&mut self.context, player, &click),
        }
    }

    fn run_timers(&mut self) {
        while let Some(timer) = self.context.scheduler.pop_due_timer(self.context.host.now) {
            let context = &mut self.context;
            match timer {
                Timer::Wallet { player, timer } => {
                    let result = WalletService::new(context, &player).handle_timer(timer);
                    self.report_result(None, result);
                }
                Timer::Session { instance, player, token } => {
                    let timer = GameTimer::Session { player: &player, token };
                    let result = match instance {
                        InstanceId::Cabinet(number) => self.cabinets.handle_timer(context, number, timer),
                        InstanceId::Station(..) => self.stations.handle_timer(context, instance, timer),
                        InstanceId::Cashier => Ok(()),
                    };
                    self.report_result(Some(&player), result);
                }
                Timer::ReleaseRequest { player } => {
                    if let Some(event) = self.rate_limiter.take_deferred_event(&player) {
                        self.admit_event(event);
                    }
                }
                Timer::PollBackup { player } => operator_command::poll_backup(context, player),
                Timer::PollOdds => log_setting_conflicts(context, &mut self.unchecked_games),
                Timer::ProbeLedger if context.get_store().probe_write().is_ok() => {
                    self.logged_outage = None;
                    context.host.log(LogLevel::Action, "The casino is open again.".to_owned());
                }
                Timer::ProbeLedger => context.start_timer(PROBE_INTERVAL, Timer::ProbeLedger),
            }
        }
    }

    /// Closes whichever form the player has open.
    fn end_session(&mut self, player: &str) {
        self.rate_limiter.take_deferred_event(player);
        self.cabinets.end_session(&mut self.context, player);
        self.context.close_form(player);
    }

    fn report_result(&mut self, player: Option<&str>, result: RequestResult) {
        match (result, player) {
            (Ok(()), _) => {}
            (Err(RequestError::Refused(reason)), Some(player)) => self.context.host.send_chat(player, reason),
            (Err(RequestError::Refused(reason)), None) => self.context.host.log(LogLevel::Warning, reason.to_string()),
            (Err(RequestError::Outage(error)), _) => {
                self.log_outage(&error);
                if let Some(player) = player {
                    self.end_session(player);
                    self.context.host.send_chat(player, describe_outage(&error));
                }
            }
        }
    }

    fn log_outage(&mut self, error: &StoreError) {
        if self.logged_outage.is_none() {
            self.context.start_timer(PROBE_INTERVAL, Timer::ProbeLedger);
        }
        let outage = Some((error.to_string(), self.context.get_store().get_commit_count()));
        if self.logged_outage != outage {
            self.context.host.log(LogLevel::Error, format!("The casino is closed: {error}."));
            self.logged_outage = outage;
        }
    }
}

/// Logs the conflicts of the `games` whose odds are ready, and keeps the others for a timer. One solver runs at a time.
fn log_setting_conflicts(context: &mut CasinoContext, games: &mut Vec<Rc<dyn CabinetGame>>) {
    let ready_count = games.iter().take_while(|game| game.poll_odds_ready()).count();
    for conflict in games.drain(..ready_count).flat_map(|game| game.find_setting_conflicts(&context.settings)) {
        context.host.log(LogLevel::Warning, conflict.to_string());
    }
    if !games.is_empty() {
        context.start_timer(0.1, Timer::PollOdds);
    }
}

impl Drop for EventDispatcher {
    /// The engine closes the Lua state only after it has saved every player.
    fn drop(&mut self) {
        if self.is_shutting_down {
            wallet::confirm_all_transfers(&self.context);
        }
    }
}
