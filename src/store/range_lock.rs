//! A shared lock on a byte range that survives the closing of other descriptors of the file.
//!
//! POSIX drops SQLite's own locks when any mod closes a descriptor of the file, after which another `sqlite3` takes
//! itself for the last connection and deletes the WAL. Linux's open file description locks prevent that. On Windows,
//! SQLite's own locks belong to its handle.

pub use platform::RangeLock;

#[cfg(target_os = "linux")]
mod platform {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    use nix::fcntl::{FcntlArg, fcntl};
    use nix::libc;

    pub struct RangeLock(File);

    impl RangeLock {
        /// `range` is an offset and a length.
        pub fn acquire(path: &Path, range: (i64, i64)) -> io::Result<Self> {
            let lock = Self(File::open(path)?);
            lock.set_lock_type(libc::F_RDLCK, range)?;
            Ok(lock)
        }

        fn set_lock_type(&self, lock_type: libc::c_int, (start, length): (i64, i64)) -> io::Result<()> {
            let (l_type, l_whence) = (lock_type as _, libc::SEEK_SET as _);
            let lock = libc::flock { l_type, l_whence, l_start: start as _, l_len: length as _, l_pid: 0 };
            Ok(fcntl(&self.0, FcntlArg::F_OFD_SETLK(&lock)).map(drop)?)
        }
    }

    impl Drop for RangeLock {
        /// Closing is not enough: a forked child shares the lock until it calls `exec`, and SQLite would skip its
        /// final checkpoint.
        fn drop(&mut self) {
            let _ = self.set_lock_type(libc::F_UNLCK, (0, 0));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    pub struct RangeLock;

    impl RangeLock {
        pub fn acquire(_: &std::path::Path, _: (i64, i64)) -> std::io::Result<Self> {
            Ok(Self)
        }
    }
}
