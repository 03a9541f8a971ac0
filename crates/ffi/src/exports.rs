//! The C functions that `lua/ffi_bridge.lua` declares.
//!
//! Every buffer is borrowed only for the duration of one call, so a nested request cannot invalidate it.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::slice;

use crate::bridge::Bridge;

/// Receives a message. For a query, `reply` is the buffer to pass to [`minislots_reply`]; for a response it is null.
/// `length` has 32 bits, so that it arrives as a Lua number.
type Callback = extern "C" fn(message: *const u8, length: u32, reply: Option<&RefCell<Vec<u8>>>);

/// Luanti calls it from several threads, but only under its script lock.
pub struct Connection {
    bridge: Bridge,
    callback: Callback,
}

/// Returns null if the Lua state cannot be created.
#[unsafe(no_mangle)]
pub extern "C" fn minislots_open(callback: Callback) -> Option<Box<Connection>> {
    let query_host = move |query: &[u8]| {
        let reply = RefCell::default();
        callback(query.as_ptr(), query.len() as u32, Some(&reply));
        reply.into_inner()
    };
    Some(Box::new(Connection { bridge: Bridge::new(Rc::new(query_host)).ok()?, callback }))
}

#[unsafe(no_mangle)]
pub extern "C" fn minislots_close(_connection: Option<Box<Connection>>) {}

/// Passes the response to the callback before it returns.
///
/// # Safety
/// `request` must point to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minislots_request(connection: &Connection, request: *const u8, length: usize) {
    // SAFETY: the caller's contract.
    let request = unsafe { slice::from_raw_parts(request, length) };
    let response = match catch_unwind(AssertUnwindSafe(|| connection.bridge.handle_request(request))) {
        Ok(result) => result.unwrap_or_else(|error| Bridge::encode_error(&error.to_string())),
        Err(_) => Bridge::encode_error("the FFI bridge has panicked"),
    };
    (connection.callback)(response.as_ptr(), response.len() as u32, None);
}

/// # Safety
/// `message` must point to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minislots_reply(reply: &RefCell<Vec<u8>>, message: *const u8, length: usize) {
    // SAFETY: the caller's contract.
    reply.replace(unsafe { slice::from_raw_parts(message, length) }.to_vec());
}
