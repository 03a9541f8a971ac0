//! A mesh file to send to clients.

use std::hash::{DefaultHasher, Hasher};

/// `name` contains a hash of `bytes`, so that machines share identical meshes. It is short, because forms repeat it.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Mesh {
    pub(super) fn new(bytes: Vec<u8>, extension: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        Self { name: format!("ms{:08x}.{extension}", hasher.finish() as u32), bytes }
    }
}
