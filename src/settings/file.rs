//! The world's settings file: `path = value` lines, as in `minetest.conf`.

use std::io::{self, Write};
use std::path::Path;

use super::kind::SettingValue;
use super::setting::Setting;
use super::table::SettingsTable;
use crate::common::Text;
use crate::tr;

pub const FILE_NAME: &str = "minislots.conf";
const HEADER: &str = "# Written by the `set` commands. After editing it, run /minegameadmin reload.\n";

pub fn read_file(path: &Path) -> Result<String, Text> {
    match std::fs::read_to_string(path) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(HEADER.to_owned()),
        Err(error) => Err(tr!("@1 cannot be read: @2", FILE_NAME, error.to_string())),
    }
}

fn split_line<'a>(table: &SettingsTable, line: &'a str) -> Result<Option<(&'static Setting, &'a str)>, Text> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let (path, input) = line.split_once('=').ok_or_else(|| tr!("Write it as: path = value"))?;
    Ok(Some((table.find_setting("", path.trim())?, input.trim())))
}

/// Returns `None` for a comment or an empty line.
pub fn parse_line(table: &SettingsTable, line: &str) -> Result<Option<(&'static Setting, SettingValue)>, Text> {
    let Some((setting, input)) = split_line(table, line)? else { return Ok(None) };
    setting.check_writable()?;
    Ok(Some((setting, setting.parse(input)?)))
}

/// Replaces or removes the line of `setting`, and keeps all other lines.
pub fn write_value(
    table: &SettingsTable,
    path: &Path,
    setting: &Setting,
    value: Option<&SettingValue>,
) -> Result<(), Text> {
    let old_text = read_file(path)?;
    let is_replaced =
        |line: &&str| matches!(split_line(table, line), Ok(Some((other, _))) if other.path == setting.path);
    let new_line = value.map(|value| format!("{} = {value}", setting.path));
    let lines = old_text.lines().filter(|line| !is_replaced(line)).chain(new_line.as_deref());
    write_atomically(path, &lines.flat_map(|line| [line, "\n"]).collect::<String>())
        .map_err(|error| tr!("@1 cannot be written: @2", FILE_NAME, error.to_string()))
}

fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // With a plain `File::create`, so that the permissions follow the umask.
    let mut file =
        tempfile::Builder::new().make_in(path.with_file_name("."), |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
