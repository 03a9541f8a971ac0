//! The background thread of a scripted player: login, acknowledgements and keepalives.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytes::Buf;

use super::protocol::{Message, ProtocolReader, to_client, to_server};
use super::srp::SrpClient;
use super::state::ClientState;
use super::transport::Transport;

const PROTOCOL_VERSION: u16 = 41;
const SERIALIZATION_VERSION: u8 = 29;
const FORMSPEC_VERSION: u16 = 6;
const AUTH_MECHANISM_FIRST_SRP: u32 = 4;
const DENIED_ALREADY_CONNECTED: u8 = 8;
const DENIED_CRASH: u8 = 12;
/// The denial message of `mods/testbed/rejoin.lua`.
const REJOIN_DENIED_REASON: &str = "not saved yet";

/// A session and the condition variable that signals changes to it.
pub struct SharedSession {
    session: Mutex<Session>,
    pub changed: Condvar,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConnectionState {
    Handshaking,
    Authenticating,
    InGame,
    /// The server has not yet released an earlier session with this name.
    NameInUse,
    /// The server has kicked all players, and will log the cause just before it exits.
    ServerCrashing,
}

pub struct Session {
    pub transport: Transport,
    pub connection_state: ConnectionState,
    /// `None` while the session is connected.
    pub disconnect_reason: Option<String>,
    pub client_state: ClientState,
    pub bytes_received: u64,
    name: String,
    srp_client: SrpClient,
}

impl SharedSession {
    /// Connects, and starts the thread that runs the session until it has ended.
    pub fn connect(server_address: SocketAddr, name: &str) -> Result<Arc<Self>> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(server_address)?;
        let session = Session {
            transport: Transport::connect(socket.try_clone()?)?,
            connection_state: ConnectionState::Handshaking,
            disconnect_reason: None,
            client_state: ClientState::default(),
            bytes_received: 0,
            name: name.to_owned(),
            srp_client: SrpClient::new(name),
        };
        let shared = Arc::new(Self { session: Mutex::new(session), changed: Condvar::new() });
        let thread_session = Arc::clone(&shared);
        thread::spawn(move || {
            if let Err(error) = thread_session.run_receive_loop(&socket) {
                thread_session.lock().disconnect_reason.get_or_insert(format!("{error:#}"));
            }
            thread_session.changed.notify_all();
        });
        Ok(shared)
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        // A test may panic in a wait predicate, which poisons the mutex but leaves the session consistent.
        self.session.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn run_receive_loop(&self, socket: &UdpSocket) -> Result<()> {
        let mut buffer = [0; 2048];
        let mut last_tick = Instant::now();
        loop {
            let tick_interval =
                Duration::from_millis(if self.lock().connection_state == ConnectionState::Handshaking {
                    40
                } else {
                    400
                });
            socket.set_read_timeout(Some(tick_interval))?;
            let received = socket.recv(&mut buffer);
            let mut session = self.lock();
            if session.disconnect_reason.is_some() {
                return Ok(());
            }
            match received {
                Ok(length) => {
                    session.handle_datagram(&buffer[..length])?;
                    self.changed.notify_all();
                }
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(error) => return Err(error).context("the server is unreachable"),
            }
            if last_tick.elapsed() >= tick_interval {
                last_tick = Instant::now();
                session.send_periodic_packets()?;
            }
        }
    }
}

impl Session {
    fn send_periodic_packets(&mut self) -> Result<()> {
        // The server drops an INIT that arrives before its next step, so it is resent until HELLO arrives.
        if self.connection_state == ConnectionState::Handshaking && self.transport.is_open() {
            let init_message = Message::new(to_server::INIT)
                .put_u8(SERIALIZATION_VERSION)
                .put_u16(0)
                .put_u16(PROTOCOL_VERSION)
                .put_u16(PROTOCOL_VERSION);
            self.transport.send_message(init_message.put_string(&self.name))?;
        }
        self.transport.send_keepalive()
    }

    fn handle_datagram(&mut self, datagram: &[u8]) -> Result<()> {
        self.bytes_received += datagram.len() as u64;
        for message in self.transport.receive_datagram(datagram)? {
            let mut body = &message[..];
            let command = body.try_get_u16()?;
            self.client_state
                .apply_command(command, body)
                .with_context(|| format!("cannot parse command {command:#x}"))?;
            if let Some(response) = self.build_response(command, body)? {
                self.transport.send_message(response)?;
            }
        }
        Ok(())
    }

    fn build_response(&mut self, command: u16, mut body: &[u8]) -> Result<Option<Message>> {
        Ok(Some(match command {
            to_client::HELLO => {
                self.connection_state = ConnectionState::Authenticating;
                let _versions = body.read_bytes(5)?;
                if body.try_get_u32()? & AUTH_MECHANISM_FIRST_SRP != 0 {
                    let salt: [u8; 16] = rand::random();
                    Message::new(to_server::FIRST_SRP)
                        .put_string(salt)
                        .put_string(self.srp_client.compute_verifier(&salt))
                        .put_u8(1)
                } else {
                    Message::new(to_server::SRP_BYTES_A).put_string(self.srp_client.compute_public_key()).put_u8(1)
                }
            }
            to_client::SRP_BYTES_S_B => Message::new(to_server::SRP_BYTES_M)
                .put_string(self.srp_client.compute_proof(body.read_blob()?, body.read_blob()?)),
            to_client::AUTH_ACCEPT => Message::new(to_server::INIT2).put_string(""),
            to_client::ANNOUNCE_MEDIA => {
                self.connection_state = ConnectionState::InGame;
                Message::new(to_server::CLIENT_READY)
                    .put_bytes([5, 6, 1, 0])
                    .put_string("testbed")
                    .put_u16(FORMSPEC_VERSION)
            }
            to_client::BLOCK_DATA => {
                let pos = body.read_pos()?;
                self.client_state.history.blocks.push(pos);
                Message::new(to_server::GOT_BLOCKS).put_u8(1).put_pos(pos)
            }
            to_client::MEDIA_PUSH => {
                let (_hash, name, _cached) = (body.read_blob()?, body.read_string()?, body.read_bytes(1)?);
                self.client_state.media.push(name);
                Message::new(to_server::HAVE_MEDIA).put_u8(1).put_bytes(body.read_bytes(4)?)
            }
            to_client::ACCESS_DENIED => {
                let (code, reason) = (body.try_get_u8()?, body.read_string().unwrap_or_default());
                if code == DENIED_ALREADY_CONNECTED || reason == REJOIN_DENIED_REASON {
                    self.connection_state = ConnectionState::NameInUse;
                } else if code == DENIED_CRASH {
                    self.connection_state = ConnectionState::ServerCrashing;
                }
                self.transport.send_disconnect()?;
                bail!("the server denied access (code {code}) {reason}")
            }
            _ => return Ok(None),
        }))
    }
}
