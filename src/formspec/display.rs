//! Computes the size at which a client draws a form, as `GUIFormSpecMenu::calculateImgsize` does.
//!
//! Images scale with the window and text does not, so font sizes are derived from this.

/// The fraction of the window on each side of a form without `padding[]`.
pub(super) const DEFAULT_PADDING: f64 = 0.05;
/// The preferred IU is the window's shorter side divided by this.
const IU_PER_WINDOW: f64 = 15.0;
/// From 5.10 on, the preferred IU has at least this many scaled pixels.
const MIN_PREFERRED_IU: f64 = 0.5555 * 96.0;
const FORMSPEC_VERSION_5_8: u32 = 7;
const FORMSPEC_VERSION_5_10: u32 = 8;

/// The result of `core.get_player_window_information`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// In pixels.
    pub size: [f64; 2],
    /// The client's `gui_scaling` multiplied by its display density. The client multiplies font sizes by this.
    pub gui_scaling: f64,
    /// The client's `hud_scaling` multiplied by its display density.
    pub hud_scaling: f64,
    /// The window's width in preferred IU, without padding.
    pub max_form_width: f64,
}

impl Window {
    /// Assumed if the client or the server is older than 5.7, and so the window is not reported.
    const DEFAULT: Self = Self {
        size: [1280.0, 720.0],
        gui_scaling: 1.0,
        hud_scaling: 1.0,
        max_form_width: 1280.0 / 720.0 * IU_PER_WINDOW,
    };

    fn is_valid(&self) -> bool {
        let values = [self.size[0], self.size[1], self.gui_scaling, self.hud_scaling, self.max_form_width];
        values.iter().all(|value| (0.01..1e6).contains(value))
    }
}

/// What the server knows about a client's display.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClientDisplay {
    /// The highest that the client supports. Unlike the protocol version, an older server does not lower it.
    pub formspec_version: u32,
    pub window: Option<Window>,
}

impl ClientDisplay {
    /// The size of an IU in scaled pixels, the unit of font sizes, for a form that must fit `form_size` IU inside
    /// `padding`.
    pub(super) fn compute_iu_size(&self, form_size: [f64; 2], padding: f64) -> f64 {
        let window = self.window.filter(Window::is_valid).unwrap_or(Window::DEFAULT);
        let [width, height] = window.size.map(|pixels| pixels * (1.0 - 2.0 * padding) / window.gui_scaling);
        let preferred_size = width / window.max_form_width;
        let preferred_size = match self.formspec_version {
            FORMSPEC_VERSION_5_10.. => preferred_size.max(MIN_PREFERRED_IU),
            FORMSPEC_VERSION_5_8.. => preferred_size,
            // 5.7 leaves `gui_scaling` out of `max_form_width`. This assumes its default `hud_scaling`.
            _ => preferred_size * window.gui_scaling / window.hud_scaling,
        };
        preferred_size.min(width / form_size[0]).min(height / form_size[1])
    }
}
