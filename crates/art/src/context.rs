//! The inputs of the drawing functions in `parts`.

use minislots::games::reel_slots::definition::MachineDefinition;

use crate::theme::Theme;

pub struct RenderContext<'a> {
    pub machine: &'a MachineDefinition,
    pub theme: Theme,
    /// The default theme is stretched over other machines' geometry, so it must not show the layout or symbols of
    /// `machine`.
    pub is_default_theme: bool,
}
