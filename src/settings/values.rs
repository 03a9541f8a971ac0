//! The current value of every setting.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::file::{self, FILE_NAME};
use super::kind::SettingValue;
use super::setting::{Key, Scope, Setting};
use super::table::SettingsTable;
use crate::common::Text;
use crate::tr;

/// One station's own values, as text by path.
pub type Overrides = BTreeMap<String, String>;

type Values = FxHashMap<&'static str, SettingValue>;

#[derive(Clone, Debug)]
pub struct Settings {
    table: Rc<SettingsTable>,
    /// The defaults with `minetest.conf` applied. A reset or a reload returns to these.
    conf_values: Rc<Values>,
    values: Values,
    file_path: PathBuf,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Settings {
    /// Reads `minetest.conf` through `get_conf`. An invalid value is skipped, and returned as an error for the log.
    pub fn from_conf(table: SettingsTable, get_conf: impl Fn(&str) -> Option<String>) -> (Self, Vec<String>) {
        let mut errors = Vec::new();
        let read_value = |setting: &Setting| {
            let value = setting.read_from_conf(&get_conf).unwrap_or_else(|error| {
                errors.push(format!("minetest.conf: minislots.{error}"));
                setting.get_default_value()
            });
            (setting.path, value)
        };
        let values: Values = table.iter().map(read_value).collect();
        (
            Self { table: Rc::new(table), conf_values: Rc::new(values.clone()), values, file_path: PathBuf::new() },
            errors,
        )
    }

    /// As [`Settings::from_conf`], followed by the settings file in `world_directory`.
    pub fn load(
        table: SettingsTable,
        get_conf: impl Fn(&str) -> Option<String>,
        world_directory: &Path,
    ) -> (Self, Vec<String>) {
        let (mut settings, mut errors) = Self::from_conf(table, get_conf);
        settings.file_path = world_directory.join(FILE_NAME);
        errors.extend(settings.reload().iter().map(Text::to_string));
        (settings, errors)
    }

    /// Reads the world's settings file again, and returns its errors.
    pub fn reload(&mut self) -> Vec<Text> {
        let text = match file::read_file(&self.file_path) {
            Ok(text) => text,
            Err(error) => return vec![error],
        };
        self.values.clone_from(&self.conf_values);
        let mut errors = Vec::new();
        for (line_number, line) in (1usize..).zip(text.lines()) {
            match file::parse_line(&self.table, line) {
                Ok(Some((setting, value))) => self.set_value(setting, value),
                Ok(None) => {}
                Err(error) => errors.push(tr!("@1, line @2: @3", FILE_NAME, line_number, error)),
            }
        }
        errors
    }

    pub fn get_table(&self) -> &SettingsTable {
        &self.table
    }

    pub fn get<T: for<'a> From<&'a SettingValue>>(&self, key: &Key<T>) -> T {
        self.get_value(&key.setting).into()
    }

    pub fn get_value(&self, setting: &Setting) -> &SettingValue {
        &self.values[setting.path]
    }

    pub fn is_default<T>(&self, key: &Key<T>) -> bool {
        *self.get_value(&key.setting) == key.setting.get_default_value()
    }

    /// Changes a value in memory only.
    pub fn set_value(&mut self, setting: &Setting, value: SettingValue) {
        self.values.insert(setting.path, value);
    }

    /// A copy with one value changed. `None` resets it to `minetest.conf` or the default.
    #[must_use]
    pub fn with_value(&self, setting: &Setting, value: Option<&SettingValue>) -> Self {
        let mut settings = self.clone();
        settings.set_value(setting, value.unwrap_or(&self.conf_values[setting.path]).clone());
        settings
    }

    /// Changes a value for the whole world, and writes it to the settings file.
    pub fn save_value(&mut self, setting: &Setting, value: Option<&SettingValue>) -> Result<(), Text> {
        setting.check_writable()?;
        file::write_value(&self.table, &self.file_path, setting, value)?;
        *self = self.with_value(setting, value);
        Ok(())
    }

    #[must_use]
    pub fn with_overrides(&self, overrides: &Overrides) -> Self {
        let mut settings = self.clone();
        for setting in self.table.iter().filter(|setting| setting.scope == Scope::Station) {
            if let Some(Ok(value)) = overrides.get(setting.path).map(|input| setting.parse(input)) {
                settings.set_value(setting, value);
            }
        }
        settings
    }
}
