//! Timers. Lua asks for the next deadline after each event, so no code runs in between.

use std::collections::BTreeMap;

use super::instance_id::InstanceId;

/// Further automatic rounds wait for the next server step, so that many players do not all spin in one.
const MAX_AUTOMATIC_ROUNDS_PER_STEP: u32 = 3;

#[derive(Clone, Debug)]
pub enum Timer {
    Wallet {
        player: String,
        timer: WalletTimer,
    },
    /// A timer of one player's session. The instance ignores it if its `token` has changed.
    Session {
        instance: InstanceId,
        player: String,
        token: u64,
    },
    /// A request that was rate-limited may proceed.
    ReleaseRequest {
        player: String,
    },
    /// Checks whether the backup that this player asked for is complete.
    PollBackup {
        player: String,
    },
    /// Checks whether the odds of more cabinet games are ready.
    PollOdds,
    /// Checks whether a ledger outage has ended.
    ProbeLedger,
}

/// The steps of confirming and recovering transfers. The number is the sequence number of the player's last transfer.
#[derive(Clone, Copy, Debug)]
pub enum WalletTimer {
    /// The first server step since the player left.
    PlayerLeft(i64),
    /// By the end of this server step, however long it is, the engine has saved the inventory.
    SaveDue(i64),
    /// The engine has saved the inventory.
    Saved(i64),
    /// Retries the recovery of a player whose inventory was unavailable when they joined.
    RetryRecovery,
}

#[derive(Default)]
pub struct Scheduler {
    /// Ordered by the deadline in microseconds, and then by insertion.
    timers: BTreeMap<(u64, u64), Timer>,
    insertion_count: u64,
    /// The uptime of the last step with an automatic round, and the number of those in it.
    automatic_rounds: (f64, u32),
}

impl Scheduler {
    /// The timer never fires in the step at `now`.
    pub fn schedule(&mut self, now: f64, delay_seconds: f64, timer: Timer) {
        self.insertion_count += 1;
        self.timers.insert((((now + delay_seconds.max(0.001)) * 1e6) as u64, self.insertion_count), timer);
    }

    /// A number that is unique to the next timer to be scheduled.
    pub fn get_next_token(&self) -> u64 {
        self.insertion_count
    }

    pub fn get_next_deadline(&self) -> f64 {
        self.timers.first_key_value().map_or(f64::INFINITY, |((deadline, _), _)| *deadline as f64 / 1e6)
    }

    pub fn pop_due_timer(&mut self, now: f64) -> Option<Timer> {
        if self.get_next_deadline() <= now { self.timers.pop_first().map(|(_, timer)| timer) } else { None }
    }

    /// Returns false if the step at `now` already has its maximum of automatic rounds.
    pub fn reserve_automatic_round(&mut self, now: f64) -> bool {
        let (step, count) = self.automatic_rounds;
        self.automatic_rounds = (now, if step == now { count + 1 } else { 1 });
        self.automatic_rounds.1 <= MAX_AUTOMATIC_ROUNDS_PER_STEP
    }
}
