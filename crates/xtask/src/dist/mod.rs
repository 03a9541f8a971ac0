//! `cargo xtask dist`: `binaries` builds each platform's files, `notices` collects licences, and `task` packs them.

mod archive;
mod binaries;
mod notices;
mod task;

pub use task::{Options, build_distribution};
