//! Polling with a timeout.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// The timeout of every wait. Only a failing test reaches it, so it is sized for a heavily loaded machine.
pub(crate) const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

/// Polls `condition` until it returns a value or an error. The timeout error, after 60 s, includes `description`.
pub fn poll_until<T>(description: &str, mut condition: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(value) = condition()? {
            return Ok(value);
        }
        ensure!(start.elapsed() < WAIT_TIMEOUT, "timed out waiting for {description}");
        sleep(Duration::from_millis(5));
    }
}
