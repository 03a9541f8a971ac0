//! The client-side state that the server's commands build up.

use std::collections::HashMap;
use std::io::Read;

use anyhow::Result;
use bytes::Buf;
use flate2::read::ZlibDecoder;

use super::protocol::{Pos, ProtocolReader, to_client};
use crate::{Form, Inventory, strip_escapes};

/// The protocol counts lengths in tenths of a node.
pub const UNITS_PER_NODE: f64 = 10.0;

/// A sound that the server played to a player.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    /// The source position, or `None` for a non-positional sound.
    pub position: Option<[f64; 3]>,
    /// Whether the server has since stopped it.
    pub stopped: bool,
    id: i32,
}

/// A single node that the server set or removed within a player's view range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeChange {
    pub pos: Pos,
    pub name: String,
    pub param2: u8,
}

/// Entries in order of arrival, with a cursor at the first unconsumed one.
pub struct EventLog<T> {
    pub entries: Vec<T>,
    cursor: usize,
}

impl<T> Default for EventLog<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), cursor: 0 }
    }
}

impl<T: Clone> EventLog<T> {
    /// Returns the first unconsumed entry that matches `predicate`, and advances the cursor past it.
    pub fn consume_until(&mut self, predicate: impl FnMut(&T) -> bool) -> Option<T> {
        self.cursor += self.entries[self.cursor..].iter().position(predicate)? + 1;
        Some(self.entries[self.cursor - 1].clone())
    }
}

/// The events that [`crate::Player::clear_history`] clears.
#[derive(Default)]
pub struct History {
    pub forms: EventLog<Form>,
    pub chat: EventLog<String>,
    pub sounds: Vec<Sound>,
    pub node_changes: Vec<NodeChange>,
    pub blocks: Vec<Pos>,
}

#[derive(Default)]
pub struct ClientState {
    pub history: History,
    pub open_form: Option<Form>,
    pub inventory: Inventory,
    pub detached_inventories: HashMap<String, Inventory>,
    pub media: Vec<String>,
    pub position: [f64; 3],
    pub pitch: f64,
    pub yaw: f64,
    /// The ID of the last sync request that the server acknowledged.
    pub last_sync_id: u64,
    node_names: HashMap<u16, String>,
}

impl ClientState {
    pub fn apply_command(&mut self, command: u16, mut body: &[u8]) -> Result<()> {
        match command {
            to_client::SHOW_FORMSPEC => {
                let text = String::from_utf8_lossy(body.read_long_blob()?).into_owned();
                self.show_form(Form { name: body.read_string()?, text });
            }
            to_client::CHAT_MESSAGE => {
                let (_version_and_type, _sender) = (body.read_bytes(2)?, body.read_wide_string()?);
                let line = body.read_wide_string()?;
                match line.strip_prefix("testbed_sync ") {
                    Some(sync_id) => self.last_sync_id = sync_id.parse()?,
                    None => self.history.chat.entries.push(strip_escapes(&line)),
                }
            }
            to_client::INVENTORY => self.inventory.apply_update(&String::from_utf8_lossy(body))?,
            to_client::DETACHED_INVENTORY => {
                let name = body.read_string()?;
                if body.try_get_u8()? == 0 {
                    self.detached_inventories.remove(&name);
                } else {
                    let _unused_length = body.read_bytes(2)?;
                    self.detached_inventories.entry(name).or_default().apply_update(&String::from_utf8_lossy(body))?;
                }
            }
            to_client::PLAY_SOUND => {
                let (id, name, _gain) = (body.try_get_i32()?, body.read_string()?, body.try_get_f32()?);
                let position = (body.try_get_u8()? != 0).then_some(read_position(&mut body)?);
                self.history.sounds.push(Sound { name, position, stopped: false, id });
            }
            to_client::STOP_SOUND => {
                let id = body.try_get_i32()?;
                self.history.sounds.iter_mut().for_each(|sound| sound.stopped |= sound.id == id);
            }
            to_client::ADD_NODE => {
                let (pos, id, _light) = (body.read_pos()?, body.try_get_u16()?, body.read_bytes(1)?);
                // Air is one of the few nodes for which the server sends no definition.
                let name = self.node_names.get(&id).map_or("air", String::as_str).to_owned();
                self.history.node_changes.push(NodeChange { pos, name, param2: body.try_get_u8()? });
            }
            to_client::REMOVE_NODE => {
                self.history.node_changes.push(NodeChange { pos: body.read_pos()?, name: "air".into(), param2: 0 });
            }
            to_client::MOVE_PLAYER => {
                self.position = read_position(&mut body)?;
                (self.pitch, self.yaw) = (body.try_get_f32()?.into(), body.try_get_f32()?.into());
            }
            to_client::NODE_DEF => self.load_node_definitions(body.read_long_blob()?)?,
            to_client::ANNOUNCE_MEDIA => {
                for _ in 0..body.try_get_u16()? {
                    self.media.push(body.read_string()?);
                    let _hash = body.read_blob()?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn show_form(&mut self, form: Form) {
        if !form.text.is_empty() {
            self.open_form = Some(form.clone());
        } else {
            self.open_form.take_if(|open| form.name.is_empty() || open.name == form.name);
        }
        self.history.forms.entries.push(form);
    }

    fn load_node_definitions(&mut self, compressed: &[u8]) -> Result<()> {
        let mut bytes = Vec::new();
        ZlibDecoder::new(compressed).read_to_end(&mut bytes)?;
        let mut bytes = &bytes[..];
        let (_version, node_count, mut nodes) = (bytes.read_bytes(1)?, bytes.try_get_u16()?, bytes.read_long_blob()?);
        for _ in 0..node_count {
            let (id, mut definition) = (nodes.try_get_u16()?, nodes.read_blob()?);
            let _version = definition.read_bytes(1)?;
            self.node_names.insert(id, definition.read_string()?);
        }
        Ok(())
    }
}

fn read_position(body: &mut &[u8]) -> Result<[f64; 3]> {
    let units = [body.try_get_f32()?, body.try_get_f32()?, body.try_get_f32()?];
    Ok(units.map(|units| f64::from(units) / UNITS_PER_NODE))
}
