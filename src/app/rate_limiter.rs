//! Keeps one player's flood of requests from stalling the server. A request over the limit is deferred, and is dropped
//! only if a later one replaces it.

use rustc_hash::FxHashMap;

use crate::host::Event;
use crate::services::CasinoContext;
use crate::services::scheduler::Timer;

const REQUESTS_PER_SECOND: f64 = 20.0;
const BURST_SIZE: f64 = 20.0;

#[derive(Default)]
struct PlayerRate {
    /// The uptime at which the requests so far would be complete at the sustained rate.
    busy_until: f64,
    deferred_event: Option<Event>,
}

#[derive(Default)]
pub struct RateLimiter(FxHashMap<String, PlayerRate>);

impl RateLimiter {
    /// Returns `event` if it may be handled now.
    pub fn admit_event(&mut self, context: &mut CasinoContext, event: Event) -> Option<Event> {
        let player = match &event {
            // The engine's own limit on chat may be disabled.
            Event::Command { player, .. } if !context.host.world.has_privilege(player, "server") => player,
            Event::Fields { player, .. }
            | Event::CashSlotChanged { player }
            | Event::CabinetUsed { player, .. }
            | Event::StationClicked { player, .. } => player,
            _ => return Some(event),
        };
        let (rate, now) = (self.0.entry(player.clone()).or_default(), context.host.now);
        if rate.deferred_event.is_none() {
            if rate.busy_until - now < BURST_SIZE / REQUESTS_PER_SECOND {
                rate.busy_until = rate.busy_until.max(now) + 1.0 / REQUESTS_PER_SECOND;
                return Some(event);
            }
            context.start_timer(1.0 / REQUESTS_PER_SECOND, Timer::ReleaseRequest { player: player.clone() });
        }
        rate.deferred_event = Some(event);
        None
    }

    pub fn take_deferred_event(&mut self, player: &str) -> Option<Event> {
        self.0.get_mut(player)?.deferred_event.take()
    }

    pub fn remove_player(&mut self, player: &str) {
        self.0.remove(player);
    }
}
