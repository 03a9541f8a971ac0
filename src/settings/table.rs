//! The list of all settings.

use super::keys;
use super::setting::{Setting, SettingSection};
use crate::common::Text;
use crate::common::text::find_closest_name;
use crate::tr;

#[derive(Clone, Debug)]
pub struct SettingsTable {
    pub sections: Vec<&'static SettingSection>,
}

impl SettingsTable {
    /// The general sections, followed by `game_sections`.
    pub fn new(game_sections: impl IntoIterator<Item = &'static SettingSection>) -> Self {
        Self {
            sections: [&keys::GENERAL, &keys::JOIN_GIFT, &keys::STATIONS].into_iter().chain(game_sections).collect(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Setting> {
        self.sections.iter().flat_map(|section| section.settings).copied()
    }

    /// Finds a setting by a typed path, in any letter case. The leading segment `prefix` may be omitted.
    pub fn find_setting(&self, prefix: &str, input: &str) -> Result<&'static Setting, Text> {
        let normalize = |path: &str| path.to_lowercase().replace(['_', '.'], "-");
        let path = normalize(input);
        let path = path.strip_prefix("minislots-").unwrap_or(&path);
        let find_exact = |path: &str| self.iter().find(|setting| normalize(setting.path) == path);
        find_exact(&format!("{prefix}-{path}")).or_else(|| find_exact(path)).ok_or_else(|| {
            match find_closest_name(input, self.iter().map(|setting| setting.strip_prefix(prefix))) {
                Some(suggestion) => tr!("There is no setting \"@1\". Did you mean @2?", input, suggestion),
                None => tr!("There is no setting \"@1\".", input),
            }
        })
    }
}
