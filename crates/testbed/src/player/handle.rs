//! A scripted player's queries and waits.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, MutexGuard, Weak};
use std::time::Instant;

use anyhow::{Result, bail};

use super::protocol::{Message, Pos, encode_form_fields};
use super::session::{ConnectionState, Session, SharedSession};
use super::state::{NodeChange, Sound};
use crate::process::Process;
use crate::wait::WAIT_TIMEOUT;
use crate::{Form, Inventory, poll_until};

/// A player on a server, from [`crate::Server::join`]. Dropping it leaves the game.
///
/// Each action blocks until the server has handled it and its immediate effects have arrived. Later effects, from a
/// timer or [`crate::Server::run_lua`], need a `wait_for_*` method or [`Player::sync`].
pub struct Player {
    name: String,
    shared: Arc<SharedSession>,
    server_process: Weak<Process>,
    pub(super) is_nonblocking: AtomicBool,
    pub(super) is_sneaking: AtomicBool,
    pub(super) selected_slot: AtomicU16,
    sync_count: AtomicU64,
    /// The server's `rpc_count` at the last sync.
    synced_rpc_count: AtomicU64,
}

impl Player {
    pub(super) fn connect(server_process: &Arc<Process>, address: SocketAddr, name: &str) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            shared: SharedSession::connect(address, name)?,
            server_process: Arc::downgrade(server_process),
            is_nonblocking: false.into(),
            is_sneaking: false.into(),
            selected_slot: 0.into(),
            sync_count: 0.into(),
            synced_rpc_count: 0.into(),
        })
    }

    pub fn get_name(&self) -> &str {
        &self.name
    }

    /// Sends a disconnect packet and returns immediately. The server runs its callbacks within two steps.
    pub fn leave(self) {}

    /// Stops sending without a disconnect packet. The server times the player out after 30 s.
    pub fn drop_connection(self) {
        self.lock_session().disconnect_reason = Some("the connection was dropped".into());
    }

    /// Whether the server has neither kicked the player nor stopped.
    pub fn is_connected(&self) -> bool {
        self.lock_session().disconnect_reason.is_none()
    }

    /// If `is_nonblocking`, actions return as soon as they are sent: for floods, races and benchmarks.
    pub fn set_nonblocking(&self, is_nonblocking: bool) {
        self.is_nonblocking.store(is_nonblocking, Relaxed);
    }

    /// Waits until the server has handled every message from this player and its pending output has arrived.
    pub fn sync(&self) -> Result<()> {
        self.synced_rpc_count.store(self.get_rpc_count(), Relaxed);
        let sync_id = self.sync_count.fetch_add(1, Relaxed) + 1;
        self.send_message(encode_form_fields("", &[("testbed_sync", &sync_id.to_string())]))?;
        self.wait_for_session("the sync response", |session| {
            (session.client_state.last_sync_id >= sync_id).then_some(())
        })
    }

    /// Whether [`crate::Server::run_lua`] has run since the last sync, and so its effects may still be in transit.
    pub(super) fn has_unsynced_rpc(&self) -> bool {
        self.get_rpc_count() != self.synced_rpc_count.load(Relaxed)
    }

    fn get_rpc_count(&self) -> u64 {
        self.server_process.upgrade().map_or(0, |process| process.rpc_count.load(Relaxed))
    }

    /// The currently open form.
    pub fn get_open_form(&self) -> Option<Form> {
        self.lock_session().client_state.open_form.clone()
    }

    /// Every form that was shown, in order.
    pub fn get_form_history(&self) -> Vec<Form> {
        self.lock_session().client_state.history.forms.entries.clone()
    }

    /// Waits for the first form that matches `predicate` after the one that this method last returned.
    pub fn wait_for_form(&self, mut predicate: impl FnMut(&Form) -> bool) -> Result<Form> {
        self.wait_for_session("a form", |session| session.client_state.history.forms.consume_until(&mut predicate))
    }

    /// Every chat message received, with escapes stripped.
    pub fn get_chat_history(&self) -> Vec<String> {
        self.lock_session().client_state.history.chat.entries.clone()
    }

    /// Waits for the first chat message that contains `text` after the one that this method last returned.
    pub fn wait_for_chat(&self, text: &str) -> Result<String> {
        self.wait_for_session(&format!("{text:?} in chat"), |session| {
            session.client_state.history.chat.consume_until(|line| line.contains(text))
        })
    }

    /// The player's own inventory.
    pub fn get_inventory(&self) -> Inventory {
        self.lock_session().client_state.inventory.clone()
    }

    /// Waits until the player's inventory matches `predicate`.
    pub fn wait_for_inventory(&self, predicate: impl Fn(&Inventory) -> bool) -> Result<Inventory> {
        self.wait_for_session("the inventory", |session| {
            Some(&session.client_state.inventory).filter(|inventory| predicate(inventory)).cloned()
        })
    }

    /// A detached inventory, if this player can see it.
    pub fn get_detached_inventory(&self, name: &str) -> Option<Inventory> {
        self.lock_session().client_state.detached_inventories.get(name).cloned()
    }

    /// Every sound that was played.
    pub fn get_sounds(&self) -> Vec<Sound> {
        self.lock_session().client_state.history.sounds.clone()
    }

    /// Every single-node change. Bulk changes, distant ones and those in an unsent block appear in
    /// [`Player::get_received_blocks`] instead.
    pub fn get_node_changes(&self) -> Vec<NodeChange> {
        self.lock_session().client_state.history.node_changes.clone()
    }

    /// The position, in blocks of 16 nodes, of every map block that was sent or sent again.
    pub fn get_received_blocks(&self) -> Vec<Pos> {
        self.lock_session().client_state.history.blocks.clone()
    }

    /// Waits for the map block that contains `pos`. Later changes in it appear in [`Player::get_node_changes`].
    pub fn wait_for_block(&self, pos: Pos) -> Result<()> {
        let block = pos.map(|coordinate| coordinate.div_euclid(16));
        self.wait_for_session("a map block", |session| {
            session.client_state.history.blocks.contains(&block).then_some(())
        })?;
        self.sync()
    }

    /// The names of the media files that the server offered, at the login or since.
    pub fn get_media_names(&self) -> Vec<String> {
        self.lock_session().client_state.media.clone()
    }

    /// The position of the player's feet.
    pub fn get_position(&self) -> [f64; 3] {
        self.lock_session().client_state.position
    }

    /// The bytes of UDP payload received since the login or [`Player::reset_byte_count`].
    pub fn get_bytes_received(&self) -> u64 {
        self.lock_session().bytes_received
    }

    /// Sets [`Player::get_bytes_received`] to zero.
    pub fn reset_byte_count(&self) {
        self.lock_session().bytes_received = 0;
    }

    /// Clears the recorded forms, chat, sounds, node changes and blocks. The open form stays open.
    pub fn clear_history(&self) {
        self.lock_session().client_state.history = Default::default();
    }

    pub(super) fn lock_session(&self) -> MutexGuard<'_, Session> {
        self.shared.lock()
    }

    pub(super) fn send_message(&self, message: Message) -> Result<()> {
        let mut session = self.lock_session();
        if session.disconnect_reason.is_none() {
            session.disconnect_reason = session.transport.send_message(message).err().map(|error| format!("{error:#}"));
        }
        self.ensure_connected(&session)
    }

    pub(super) fn wait_for_session<T>(
        &self,
        description: &str,
        mut condition: impl FnMut(&mut Session) -> Option<T>,
    ) -> Result<T> {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        let mut session = self.lock_session();
        loop {
            if let Some(value) = condition(&mut session) {
                return Ok(value);
            }
            self.ensure_connected(&session)?;
            let Some(remaining) = deadline.checked_duration_since(Instant::now()) else {
                let (form, chat) = (&session.client_state.open_form, session.client_state.history.chat.entries.last());
                bail!("{} timed out waiting for {description}.\nOpen form: {form:?}\nLast chat: {chat:?}", self.name);
            };
            session = self.shared.changed.wait_timeout(session, remaining).unwrap_or_else(|lock| lock.into_inner()).0;
        }
    }

    fn ensure_connected(&self, session: &Session) -> Result<()> {
        let Some(reason) = &session.disconnect_reason else { return Ok(()) };
        let Some(server) = self.server_process.upgrade() else { bail!("{} is not connected: {reason}", self.name) };
        if session.connection_state == ConnectionState::ServerCrashing {
            poll_until("the server to stop", || server.poll_exit_status())?;
        }
        bail!("{} is not connected: {reason}. Server log tail:\n{}", self.name, server.log.read_tail())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let mut session = self.lock_session();
        if session.disconnect_reason.replace("the player left".into()).is_none() {
            // This fails only if the server is unreachable, which needs no disconnect packet.
            let _ = session.transport.send_disconnect();
        }
    }
}
