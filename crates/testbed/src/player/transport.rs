//! Luanti's transport: reliable, ordered and split packets over UDP.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bytes::Buf;

use super::protocol::Message;

const PROTOCOL_ID: u32 = 0x4f45_7403;
const INITIAL_SEQUENCE_NUMBER: u16 = 65500;
const MAX_CHUNK_BYTES: usize = 480;
/// Small enough that a burst does not overflow the server's socket buffer.
const MAX_PACKETS_IN_FLIGHT: usize = 64;
const RETRANSMIT_TIMEOUT: Duration = Duration::from_millis(300);

const CONTROL: u8 = 0;
const ORIGINAL: u8 = 1;
const SPLIT: u8 = 2;
const RELIABLE: u8 = 3;

const ACK: u8 = 0;
const SET_PEER_ID: u8 = 1;
const PING: u8 = 2;
const DISCONNECT: u8 = 3;

/// The client end of a connection. It sends only on channel 0, so the server receives a player's actions in order.
pub struct Transport {
    socket: UdpSocket,
    peer_id: u16,
    next_sequence_number: u16,
    next_split_id: u16,
    send_queue: VecDeque<Vec<u8>>,
    in_flight: HashMap<u16, (Instant, Vec<u8>)>,
    channels: [Channel; 3],
}

#[derive(Default)]
struct Channel {
    delivered_count: u16,
    reorder_buffer: HashMap<u16, Vec<u8>>,
    reassembly_buffers: HashMap<u16, BTreeMap<u16, Vec<u8>>>,
}

impl Transport {
    /// Requests a connection from the peer of `socket`.
    pub fn connect(socket: UdpSocket) -> Result<Self> {
        let mut link = Self {
            socket,
            peer_id: 0,
            next_sequence_number: INITIAL_SEQUENCE_NUMBER,
            next_split_id: INITIAL_SEQUENCE_NUMBER,
            send_queue: VecDeque::new(),
            in_flight: HashMap::new(),
            channels: Default::default(),
        };
        link.send_message(Message::new(0))?;
        Ok(link)
    }

    pub fn is_open(&self) -> bool {
        self.peer_id != 0
    }

    pub fn send_message(&mut self, Message(message): Message) -> Result<()> {
        if message.len() <= MAX_CHUNK_BYTES {
            self.send_queue.push_back([&[ORIGINAL], &message[..]].concat());
        } else {
            let chunk_count = message.len().div_ceil(MAX_CHUNK_BYTES) as u16;
            for (chunk_index, chunk) in (0..).zip(message.chunks(MAX_CHUNK_BYTES)) {
                let header = [self.next_split_id, chunk_count, chunk_index].map(u16::to_be_bytes);
                self.send_queue.push_back([&[SPLIT], header.as_flattened(), chunk].concat());
            }
            self.next_split_id = self.next_split_id.wrapping_add(1);
        }
        self.flush_send_queue()
    }

    /// Retransmits unacknowledged packets and sends a ping, which fails once the server's port is closed.
    pub fn send_keepalive(&mut self) -> Result<()> {
        for (sent_at, packet) in self.in_flight.values() {
            if sent_at.elapsed() > RETRANSMIT_TIMEOUT {
                self.send_packet(0, packet)?;
            }
        }
        if self.is_open() { self.send_packet(0, &[CONTROL, PING]) } else { Ok(()) }
    }

    pub fn send_disconnect(&self) -> Result<()> {
        self.send_packet(0, &[CONTROL, DISCONNECT])
    }

    /// Decodes `datagram` and returns the commands that it completes.
    pub fn receive_datagram(&mut self, mut datagram: &[u8]) -> Result<Vec<Vec<u8>>> {
        ensure!(datagram.try_get_u32()? == PROTOCOL_ID, "the datagram lacks Luanti's protocol ID");
        let (_sender, channel) = (datagram.try_get_u16()?, datagram.try_get_u8()?);
        ensure!(usize::from(channel) < self.channels.len(), "invalid channel {channel}");
        let mut commands = Vec::new();
        self.decode_packet(channel, datagram, &mut commands)?;
        Ok(commands)
    }

    fn decode_packet(&mut self, channel_index: u8, mut packet: &[u8], commands: &mut Vec<Vec<u8>>) -> Result<()> {
        let channel = &mut self.channels[usize::from(channel_index)];
        match packet.try_get_u8()? {
            CONTROL => self.handle_control_packet(packet)?,
            ORIGINAL => commands.push(packet.to_vec()),
            SPLIT => {
                let (split_id, chunk_count, chunk_index) =
                    (packet.try_get_u16()?, packet.try_get_u16()?, packet.try_get_u16()?);
                let chunks = channel.reassembly_buffers.entry(split_id).or_default();
                chunks.insert(chunk_index, packet.to_vec());
                if chunks.len() == usize::from(chunk_count) {
                    commands.extend(
                        channel
                            .reassembly_buffers
                            .remove(&split_id)
                            .map(|chunks| chunks.into_values().flatten().collect()),
                    );
                }
            }
            RELIABLE => {
                let sequence_number = packet.try_get_u16()?;
                if sequence_number.wrapping_sub(channel.get_expected_sequence_number()) < 0x8000 {
                    channel.reorder_buffer.insert(sequence_number, packet.to_vec());
                }
                while let Some(payload) = self.channels[usize::from(channel_index)].pop_next_packet() {
                    self.decode_packet(channel_index, &payload, commands)?;
                }
                // Acknowledge last: the payload may assign the peer ID that the acknowledgement must carry.
                self.send_packet(channel_index, &[[CONTROL, ACK], sequence_number.to_be_bytes()].concat())?;
            }
            kind => bail!("unknown packet type {kind}"),
        }
        Ok(())
    }

    fn handle_control_packet(&mut self, mut packet: &[u8]) -> Result<()> {
        match packet.try_get_u8()? {
            ACK => {
                self.in_flight.remove(&packet.try_get_u16()?);
                self.flush_send_queue()?;
            }
            SET_PEER_ID => self.peer_id = packet.try_get_u16()?,
            DISCONNECT => bail!("the server closed the connection"),
            _ => {}
        }
        Ok(())
    }

    fn flush_send_queue(&mut self) -> Result<()> {
        while self.in_flight.len() < MAX_PACKETS_IN_FLIGHT
            && let Some(payload) = self.send_queue.pop_front()
        {
            let packet = [&[RELIABLE], &self.next_sequence_number.to_be_bytes()[..], &payload].concat();
            self.send_packet(0, &packet)?;
            self.in_flight.insert(self.next_sequence_number, (Instant::now(), packet));
            self.next_sequence_number = self.next_sequence_number.wrapping_add(1);
        }
        Ok(())
    }

    fn send_packet(&self, channel: u8, packet: &[u8]) -> Result<()> {
        let datagram = [&PROTOCOL_ID.to_be_bytes()[..], &self.peer_id.to_be_bytes(), &[channel], packet].concat();
        self.socket.send(&datagram).map(drop).context("the server is unreachable")
    }
}

impl Channel {
    fn get_expected_sequence_number(&self) -> u16 {
        INITIAL_SEQUENCE_NUMBER.wrapping_add(self.delivered_count)
    }

    fn pop_next_packet(&mut self) -> Option<Vec<u8>> {
        let packet = self.reorder_buffer.remove(&self.get_expected_sequence_number())?;
        self.delivered_count = self.delivered_count.wrapping_add(1);
        Some(packet)
    }
}
