//! Generates `settingtypes.txt` and the tables of `docs/settings.md`.

use itertools::Itertools;

use super::kind::SettingKind;
use super::setting::{Setting, SettingSection};
use super::table::SettingsTable;

pub fn render_settingtypes(table: &SettingsTable) -> String {
    let render_entry = |setting: &&Setting| {
        let Setting { path, default, help, .. } = setting;
        let kind = match setting.kind {
            SettingKind::Bool => format!("bool {default}"),
            SettingKind::Integer(min, max) => format!("int {default} {min} {max}"),
            SettingKind::Number(min, max) => format!("float {default} {min} {max}"),
            SettingKind::Choice(choices) => format!("enum {default} {}", choices.join(",")),
            _ => format!("string {default}"),
        };
        let label = path.split_once('.').map_or(*path, |(_, rest)| rest).replace(['.', '-', '_'], " ");
        let (initial, rest) = label.split_at(1);
        format!("# {help}\nminislots.{path} ({}{rest}) {}\n", initial.to_uppercase(), kind.trim_end())
    };
    let render_section = |section: &&SettingSection| {
        format!("[{}]\n\n{}", section.title, section.settings.iter().map(render_entry).join("\n"))
    };
    let sections = table.sections.iter().map(render_section).join("\n");
    format!("# Generated from the settings table by `UPDATE=1 cargo test --test stations`.\n\n{sections}")
}

pub fn render_markdown(table: &SettingsTable) -> String {
    const HEADER: &str = "| Path | Default | Takes | Meaning |\n|---|---|---|---|";
    let render_row = |setting: &&Setting| {
        let default = if setting.default.is_empty() { String::new() } else { format!("`{}`", setting.default) };
        format!("| `{}` | {default} | {} | {} |\n", setting.path, setting.kind.describe(), setting.help)
    };
    let render_section = |section: &&SettingSection| {
        format!("### {}\n\n{HEADER}\n{}", section.title, section.settings.iter().map(render_row).join(""))
    };
    table.sections.iter().map(render_section).join("\n")
}
