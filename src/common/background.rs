//! A value that takes too long to compute on the server's thread.

use std::sync::{Arc, LazyLock, OnceLock};
use std::thread::{self, JoinHandle};

type Computation<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

pub struct BackgroundValue<T> {
    value: Arc<Computation<T>>,
    thread: OnceLock<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> BackgroundValue<T> {
    /// `compute` does not run until the value is first requested.
    pub fn new(compute: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { value: Arc::new(LazyLock::new(Box::new(compute))), thread: OnceLock::new() }
    }

    /// Never blocks. The first call starts the computation on another thread.
    pub fn poll_value(&self) -> Option<&T> {
        self.thread.get_or_init(|| {
            let value = Arc::clone(&self.value);
            thread::spawn(move || _ = LazyLock::force(&value))
        });
        self.get_value()
    }

    /// Neither blocks nor starts the computation.
    pub fn get_value(&self) -> Option<&T> {
        LazyLock::get(&self.value)
    }

    pub fn is_running(&self) -> bool {
        self.thread.get().is_some() && self.get_value().is_none()
    }

    pub fn wait_for_value(&self) -> &T {
        &self.value
    }
}

impl<T> Drop for BackgroundValue<T> {
    /// The engine unloads the native module with its Lua state, so the thread must end first.
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
