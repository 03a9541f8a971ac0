//! The command IDs and serialization of protocol 41, which every server from 5.6 on accepts.

use anyhow::{Context, Result};
use bytes::{Buf, BufMut};

/// The position of a node.
pub type Pos = [i16; 3];

pub mod to_server {
    pub const INIT: u16 = 0x02;
    pub const INIT2: u16 = 0x11;
    pub const PLAYER_POS: u16 = 0x23;
    pub const GOT_BLOCKS: u16 = 0x24;
    pub const INVENTORY_ACTION: u16 = 0x31;
    pub const CHAT_MESSAGE: u16 = 0x32;
    pub const PLAYER_ITEM: u16 = 0x37;
    pub const INTERACT: u16 = 0x39;
    pub const INVENTORY_FIELDS: u16 = 0x3c;
    pub const HAVE_MEDIA: u16 = 0x41;
    pub const CLIENT_READY: u16 = 0x43;
    pub const FIRST_SRP: u16 = 0x50;
    pub const SRP_BYTES_A: u16 = 0x51;
    pub const SRP_BYTES_M: u16 = 0x52;
}

pub mod to_client {
    pub const HELLO: u16 = 0x02;
    pub const AUTH_ACCEPT: u16 = 0x03;
    pub const ACCESS_DENIED: u16 = 0x0a;
    pub const BLOCK_DATA: u16 = 0x20;
    pub const ADD_NODE: u16 = 0x21;
    pub const REMOVE_NODE: u16 = 0x22;
    pub const INVENTORY: u16 = 0x27;
    pub const MEDIA_PUSH: u16 = 0x2c;
    pub const CHAT_MESSAGE: u16 = 0x2f;
    pub const MOVE_PLAYER: u16 = 0x34;
    pub const NODE_DEF: u16 = 0x3a;
    pub const ANNOUNCE_MEDIA: u16 = 0x3c;
    pub const PLAY_SOUND: u16 = 0x3f;
    pub const STOP_SOUND: u16 = 0x40;
    pub const DETACHED_INVENTORY: u16 = 0x43;
    pub const SHOW_FORMSPEC: u16 = 0x44;
    pub const SRP_BYTES_S_B: u16 = 0x60;
}

/// A serialized command for the server.
pub struct Message(pub Vec<u8>);

impl Message {
    pub fn new(command: u16) -> Self {
        Self(command.to_be_bytes().to_vec())
    }

    pub fn put_bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.put_slice(bytes.as_ref());
        self
    }

    pub fn put_u8(self, number: u8) -> Self {
        self.put_bytes([number])
    }

    pub fn put_u16(self, number: u16) -> Self {
        self.put_bytes(number.to_be_bytes())
    }

    pub fn put_i32(self, number: i32) -> Self {
        self.put_bytes(number.to_be_bytes())
    }

    pub fn put_pos(self, pos: Pos) -> Self {
        self.put_bytes(pos.map(i16::to_be_bytes).as_flattened())
    }

    pub fn put_string(self, bytes: impl AsRef<[u8]>) -> Self {
        self.put_u16(bytes.as_ref().len() as u16).put_bytes(bytes)
    }

    pub fn put_long_string(self, bytes: impl AsRef<[u8]>) -> Self {
        self.put_i32(bytes.as_ref().len() as i32).put_bytes(bytes)
    }

    pub fn put_wide_string(self, text: &str) -> Self {
        text.encode_utf16().fold(self.put_u16(text.encode_utf16().count() as u16), Self::put_u16)
    }
}

pub fn encode_form_fields(form: &str, values: &[(&str, &str)]) -> Message {
    let header = Message::new(to_server::INVENTORY_FIELDS).put_string(form).put_u16(values.len() as u16);
    values.iter().fold(header, |message, (name, value)| message.put_string(name).put_long_string(value))
}

/// Reads the protocol types that [`Buf`] lacks.
pub trait ProtocolReader<'a> {
    fn read_bytes(&mut self, length: usize) -> Result<&'a [u8]>;
    fn read_blob(&mut self) -> Result<&'a [u8]>;
    fn read_long_blob(&mut self) -> Result<&'a [u8]>;
    fn read_wide_string(&mut self) -> Result<String>;
    fn read_pos(&mut self) -> Result<Pos>;

    fn read_string(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.read_blob()?).into_owned())
    }
}

impl<'a> ProtocolReader<'a> for &'a [u8] {
    fn read_bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.split_off(..length).with_context(|| format!("the packet has fewer than {length} bytes left"))
    }

    fn read_blob(&mut self) -> Result<&'a [u8]> {
        let length = self.try_get_u16()?;
        self.read_bytes(length.into())
    }

    fn read_long_blob(&mut self) -> Result<&'a [u8]> {
        let length = self.try_get_u32()?;
        self.read_bytes(length as usize)
    }

    fn read_wide_string(&mut self) -> Result<String> {
        let units = (0..self.try_get_u16()?).map(|_| self.try_get_u16()).collect::<Result<Vec<_>, _>>()?;
        Ok(String::from_utf16_lossy(&units))
    }

    fn read_pos(&mut self) -> Result<Pos> {
        Ok([self.try_get_i16()?, self.try_get_i16()?, self.try_get_i16()?])
    }
}
