//! The actions of a scripted player.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::handle::Player;
use super::protocol::{Message, Pos, encode_form_fields, to_server};
use super::session::ConnectionState;
use super::state::UNITS_PER_NODE;
use crate::process::Process;
use crate::{Form, Slot, poll_until};

const EYE_HEIGHT: f64 = 1.5;
const POINTED_THING_NODE: u8 = 1;
const SNEAK_KEY: i32 = 1 << 6;
/// 3 radians, in units of 1/80 radian: nearly 180 degrees.
const FIELD_OF_VIEW: u8 = 240;
const VIEW_RANGE_BLOCKS: u8 = 3;

enum Interaction {
    StartDigging,
    StopDigging,
    FinishDigging,
    Place,
}

impl Player {
    pub(crate) fn join(server_process: &Arc<Process>, address: SocketAddr, name: &str) -> Result<Self> {
        poll_until(&format!("the server to release the name {name}"), || {
            let player = Self::connect(server_process, address, name)?;
            match player.wait_for_login() {
                Err(_) if player.lock_session().connection_state == ConnectionState::NameInUse => {
                    sleep(Duration::from_millis(200));
                    Ok(None)
                }
                result => result.map(|()| Some(player)),
            }
        })
    }

    fn wait_for_login(&self) -> Result<()> {
        self.wait_for_session("the login", |session| {
            (session.connection_state == ConnectionState::InGame).then_some(())
        })?;
        // The server sends no map blocks until a pose packet has told it the view range.
        self.set_sneaking(false)
    }

    /// Puts the player's feet at `position`. On the floor, y is 0.5.
    pub fn move_to(&self, position: [f64; 3]) -> Result<()> {
        self.sync_if_blocking()?;
        self.lock_session().client_state.position = position;
        self.send_pose()
    }

    /// Sets the look direction in degrees: `yaw` 0 faces +z and 90 faces -x, and a positive `pitch` looks down.
    pub fn set_look_direction(&self, yaw: f64, pitch: f64) -> Result<()> {
        self.sync_if_blocking()?;
        {
            let state = &mut self.lock_session().client_state;
            (state.yaw, state.pitch) = (yaw, pitch);
        }
        self.send_pose()
    }

    /// Looks at the node at `pos`.
    pub fn look_at(&self, pos: Pos) -> Result<()> {
        self.sync_if_blocking()?;
        let player_position = self.get_position();
        let [x, y, z] = [0, 1, 2].map(|axis| f64::from(pos[axis]) - player_position[axis]);
        self.set_look_direction((-x).atan2(z).to_degrees(), (EYE_HEIGHT - y).atan2(x.hypot(z)).to_degrees())
    }

    /// Holds or releases the sneak key.
    pub fn set_sneaking(&self, is_pressed: bool) -> Result<()> {
        self.sync_if_blocking()?;
        self.is_sneaking.store(is_pressed, Relaxed);
        self.send_pose()
    }

    /// Selects a slot of the hotbar, from 0 to 7.
    pub fn select_hotbar_slot(&self, slot: usize) -> Result<()> {
        self.selected_slot.store(slot.try_into()?, Relaxed);
        self.send_action(Message::new(to_server::PLAYER_ITEM).put_u16(self.selected_slot.load(Relaxed)))
    }

    /// Selects the first slot of the hotbar that holds `item`.
    pub fn wield_item(&self, item: &str) -> Result<()> {
        self.sync_if_blocking()?;
        let slot = self.get_inventory().find_in_main_list(item).map(|(slot, _)| slot).filter(|&slot| slot < 8);
        self.select_hotbar_slot(slot.with_context(|| format!("{} has no {item} in the hotbar", self.get_name()))?)
    }

    /// Right-clicks the top of the node at `pos` with the selected item.
    pub fn right_click(&self, pos: Pos) -> Result<()> {
        self.send_action(self.encode_interaction(Interaction::Place, pos)?)
    }

    /// Places the selected item at `pos`, by right-clicking the node below.
    pub fn place(&self, [x, y, z]: Pos) -> Result<()> {
        self.right_click([x, y - 1, z])
    }

    /// Punches the node at `pos` once.
    pub fn punch(&self, pos: Pos) -> Result<()> {
        self.send_message(self.encode_interaction(Interaction::StartDigging, pos)?)?;
        self.send_action(self.encode_interaction(Interaction::StopDigging, pos)?)
    }

    /// Digs the node at `pos` instantly, regardless of the tool.
    pub fn dig(&self, pos: Pos) -> Result<()> {
        self.send_message(self.encode_interaction(Interaction::StartDigging, pos)?)?;
        self.send_action(self.encode_interaction(Interaction::FinishDigging, pos)?)
    }

    /// Clicks a button of the open form. Fails if the form has no such button.
    pub fn press_button(&self, button: &str) -> Result<()> {
        let form = self.require_open_form()?;
        let element =
            form.parse_elements().into_iter().find(|element| element.get_field_name().as_deref() == Some(button));
        let element = element.with_context(|| format!("button {button} not found in {:?}", form.get_field_names()))?;
        if element.kind.ends_with("_exit") {
            return self.submit_fields(&[(button, ""), ("quit", "true")]);
        }
        self.submit_fields_to(&form.name, &[(button, "")])
    }

    /// Closes the open form, as Escape does.
    pub fn close_form(&self) -> Result<()> {
        self.submit_fields(&[("quit", "true")])
    }

    /// Submits `values` for the open form, whether or not it has those fields.
    pub fn submit_fields(&self, values: &[(&str, &str)]) -> Result<()> {
        self.submit_fields_to(&self.require_open_form()?.name, values)
    }

    /// Submits `values` under the form name `form`, whether or not that form is open.
    pub fn submit_fields_to(&self, form: &str, values: &[(&str, &str)]) -> Result<()> {
        if values.contains(&("quit", "true")) {
            self.lock_session().client_state.open_form.take_if(|open| open.name == form);
        }
        self.send_action(encode_form_fields(form, values))
    }

    /// Moves `count` items, or the whole stack for 0, between two slots.
    pub fn move_items(&self, from: Slot, to: Slot, count: u16) -> Result<()> {
        self.send_action(Message::new(to_server::INVENTORY_ACTION).put_bytes(format!("Move {count} {from} {to}")))
    }

    /// Crafts once from the player's `craft` list into the `craftresult` list, as a click on the preview does.
    pub fn craft_item(&self) -> Result<()> {
        self.send_action(Message::new(to_server::INVENTORY_ACTION).put_bytes("Craft 1 current_player "))
    }

    /// Drops `count` items, or the whole stack for 0.
    pub fn drop_items(&self, from: Slot, count: u16) -> Result<()> {
        self.send_action(Message::new(to_server::INVENTORY_ACTION).put_bytes(format!("Drop {count} {from}")))
    }

    /// Sends a line of chat.
    pub fn send_chat(&self, line: &str) -> Result<()> {
        self.send_action(Message::new(to_server::CHAT_MESSAGE).put_wide_string(line))
    }

    /// Runs a chat command such as `/help` and returns the response, one message per line.
    pub fn run_command(&self, line: &str) -> Result<String> {
        ensure!(line.starts_with('/'), "a command must start with a slash: {line}");
        // Regardless of settings, the engine accepts only five chat messages in the first second after a join.
        poll_until("the engine to accept the command", || {
            self.sync()?;
            let start_index = self.lock_session().client_state.history.chat.entries.len();
            self.send_message(Message::new(to_server::CHAT_MESSAGE).put_wide_string(line))?;
            self.sync()?;
            let response = self.lock_session().client_state.history.chat.entries[start_index..].join("\n");
            Ok(Some(response).filter(|response| !response.contains("You cannot send more messages")))
        })
    }

    fn require_open_form(&self) -> Result<Form> {
        self.get_open_form().with_context(|| {
            format!("{} has no form open. Last chat: {:?}", self.get_name(), self.get_chat_history().last())
        })
    }

    fn encode_interaction(&self, interaction: Interaction, [x, y, z]: Pos) -> Result<Message> {
        // 5.17 requires the pose in this message, and a stale one would undo a teleport that is still in transit.
        if self.has_unsynced_rpc() {
            self.sync_if_blocking()?;
        }
        let pointed_thing =
            Message(Vec::new()).put_u8(0).put_u8(POINTED_THING_NODE).put_pos([x, y, z]).put_pos([x, y + 1, z]);
        let message = Message::new(to_server::INTERACT)
            .put_u8(interaction as u8)
            .put_u16(self.selected_slot.load(Relaxed))
            .put_long_string(pointed_thing.0);
        Ok(self.append_pose(message))
    }

    fn send_pose(&self) -> Result<()> {
        self.send_action(self.append_pose(Message::new(to_server::PLAYER_POS)))
    }

    fn append_pose(&self, message: Message) -> Message {
        let pose_values = {
            let state = &self.lock_session().client_state;
            let [x, y, z] = state.position.map(|nodes| nodes * UNITS_PER_NODE);
            [x, y, z, 0.0, 0.0, 0.0, state.pitch, state.yaw].map(|number| (number * 100.0).round() as i32)
        };
        let keys = if self.is_sneaking.load(Relaxed) { SNEAK_KEY } else { 0 };
        let pose = pose_values.into_iter().fold(message, Message::put_i32);
        pose.put_i32(keys).put_u8(FIELD_OF_VIEW).put_u8(VIEW_RANGE_BLOCKS)
    }

    fn send_action(&self, message: Message) -> Result<()> {
        self.send_message(message)?;
        self.sync_if_blocking()
    }

    fn sync_if_blocking(&self) -> Result<()> {
        if self.is_nonblocking.load(Relaxed) { Ok(()) } else { self.sync() }
    }
}
