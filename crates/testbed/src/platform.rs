//! The names under which `lua/platform.lua` looks for the native libraries.

use std::env::consts::{ARCH, OS};

/// How a server loads the native code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loader {
    /// As a Lua module.
    Module,
    /// Through LuaJIT's FFI.
    Ffi,
}

impl Loader {
    /// The environment variable that makes [`Loader::Ffi`] the default, if its value is `ffi`.
    pub const ENV_VAR: &str = "MINISLOTS_LOADER";

    pub fn get_package_name(self) -> &'static str {
        match self {
            Self::Module => "minislots-lua",
            Self::Ffi => "minislots-ffi",
        }
    }
}

impl Default for Loader {
    /// Stock builds of Luanti export Lua's symbols only on Linux.
    fn default() -> Self {
        let is_ffi = OS != "linux" || std::env::var_os(Self::ENV_VAR).is_some_and(|value| value == "ffi");
        if is_ffi { Self::Ffi } else { Self::Module }
    }
}

/// A subdirectory of `native/`, such as `linux-x86_64-glibc`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Platform(pub String);

impl Platform {
    pub fn from_host() -> Self {
        let c_library = cfg_select! {
            not(target_os = "linux") => "",
            target_env = "musl" => "-musl",
            _ => "-glibc",
        };
        Self(format!("{OS}-{ARCH}{c_library}"))
    }

    pub fn is_windows(&self) -> bool {
        self.0.starts_with("windows")
    }

    pub fn list_loaders(&self) -> &'static [Loader] {
        if self.is_windows() { &[Loader::Ffi] } else { &[Loader::Module, Loader::Ffi] }
    }

    pub fn get_library_name(&self, loader: Loader) -> String {
        let stem = if loader == Loader::Module { "minislots_native" } else { "minislots_ffi" };
        match self.0.split('-').next() {
            Some("windows") => format!("{stem}.dll"),
            Some("macos") => format!("lib{stem}.dylib"),
            _ => format!("lib{stem}.so"),
        }
    }

    /// The library's path, relative to an installed mod.
    pub fn get_library_path(&self, loader: Loader) -> String {
        format!("native/{}/{}", self.0, self.get_library_name(loader))
    }

    pub fn get_tool_name(&self) -> &'static str {
        if self.is_windows() { "minislots.exe" } else { "minislots" }
    }
}
