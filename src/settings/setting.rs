//! The definition of one setting.

use std::marker::PhantomData;

use super::kind::{SettingKind, SettingValue};
use crate::common::amount::AmountError;
use crate::common::{Money, Text};
use crate::tr;

/// Declares a typed [`Key`] for each row, and a [`SettingSection`] that lists them.
///
/// A row is `KEY "path" Kind(range) = "default", help;`.
#[macro_export]
macro_rules! define_settings {
    ($section:ident $title:literal $scope:ident {
        $($key:ident $path:literal $kind:ident $(($($range:expr),*))? = $default:literal, $help:expr;)*
    }) => {
        $(pub static $key: $crate::settings::Key<$crate::settings::value_types::$kind> =
            $crate::settings::Key::new($crate::settings::Setting {
                path: $path,
                kind: $crate::settings::SettingKind::$kind $(($($range),*))?,
                default: $default,
                scope: $crate::settings::Scope::$scope,
                help: $help,
            });)*

        pub static $section: $crate::settings::SettingSection =
            $crate::settings::SettingSection { title: $title, settings: &[$(&$key.setting,)*] };
    };
}

/// The narrowest scope in which a setting can be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only in `minetest.conf`.
    Conf,
    /// For the whole world, also by command.
    World,
    /// For each station.
    Station,
}

#[derive(Debug)]
pub struct Setting {
    pub path: &'static str,
    pub kind: SettingKind,
    pub default: &'static str,
    pub scope: Scope,
    pub help: &'static str,
}

#[derive(Debug)]
pub struct SettingSection {
    pub title: &'static str,
    pub settings: &'static [&'static Setting],
}

/// A setting whose value is a `T`.
#[derive(Debug)]
pub struct Key<T> {
    pub setting: Setting,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    pub const fn new(setting: Setting) -> Self {
        Self { setting, value_type: PhantomData }
    }
}

impl<T: for<'a> From<&'a SettingValue>> Key<T> {
    pub fn get_default(&self) -> T {
        (&self.setting.get_default_value()).into()
    }

    /// Reads only `minetest.conf`, through `get_conf`. An invalid value gives the default.
    pub fn read_from_conf(&self, get_conf: impl Fn(&str) -> Option<String>) -> T {
        self.setting.read_from_conf(get_conf).map_or_else(|_| self.get_default(), |value| (&value).into())
    }
}

impl Setting {
    pub fn has_prefix(&self, prefix: &str) -> bool {
        self.strip_prefix(prefix) != self.path
    }

    /// The path without a leading segment `prefix`, such as `roulette`.
    pub fn strip_prefix(&self, prefix: &str) -> &'static str {
        self.path.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('.')).unwrap_or(self.path)
    }

    pub fn parse(&self, input: &str) -> Result<SettingValue, Text> {
        self.kind.parse(input.trim()).ok_or_else(|| match (self.kind, input.parse::<Money>()) {
            (SettingKind::Amount | SettingKind::Limit, Err(error @ AmountError::Ambiguous { .. })) => {
                tr!("@1: @2", self.path, error.describe(input))
            }
            _ => tr!("@1 cannot be \"@2\". It takes @3.", self.path, input, self.kind.describe()),
        })
    }

    /// The value in `minetest.conf`, or the default if `get_conf` returns none.
    pub(super) fn read_from_conf(&self, get_conf: impl Fn(&str) -> Option<String>) -> Result<SettingValue, Text> {
        self.parse(get_conf(&format!("minislots.{}", self.path)).as_deref().unwrap_or(self.default))
    }

    pub fn get_default_value(&self) -> SettingValue {
        self.parse(self.default).expect("every default is within its range")
    }

    /// Refuses a setting that can be changed only in `minetest.conf`.
    pub fn check_writable(&self) -> Result<(), Text> {
        match self.scope {
            Scope::Conf => Err(tr!("minislots.@1 can be changed only in minetest.conf.", self.path)),
            Scope::World | Scope::Station => Ok(()),
        }
    }
}
