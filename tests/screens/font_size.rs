//! Font sizes, against the form scale that each client version computes.

use minislots::formspec::{ClientDisplay, Form, Rect, StyledText, Viewport, Window};

/// The font size of a label with a line height of 0.5 IU in a form of 10 by 10 IU.
fn compute_font_size(display: ClientDisplay) -> f64 {
    let mut form = Form::new(10.0, 10.0);
    form.add_label(Rect::new(0.0, 0.0, 9.0, 1.0), StyledText::new("Text", 0.5));
    let formspec = form.to_formspec(Viewport { display, ..Viewport::default() });
    formspec.split_once("font_size=").unwrap().1.split(']').next().unwrap().parse().unwrap()
}

#[test]
fn text_has_the_same_proportion_in_every_client_and_at_every_gui_scaling() {
    // The window, `max_formspec_size.x` and the pixels per IU follow from the engine's source for each version.
    for (formspec_version, size, gui_scaling, density, max_form_width, pixels_per_iu) in [
        (6, [1920.0, 1080.0], 1.25, 1.0, 26.67, 81.0),
        (7, [1280.0, 720.0], 1.0, 1.0, 26.67, 43.2),
        (7, [1920.0, 1080.0], 1.25, 1.0, 21.33, 81.0),
        (8, [1280.0, 720.0], 1.0, 1.0, 24.0, 53.3),
        (8, [1280.0, 720.0], 0.5, 1.0, 48.0, 26.7),
        (8, [1280.0, 720.0], 1.5, 1.0, 16.0, 64.8),
        (8, [1920.0, 1080.0], 1.0, 1.0, 26.67, 64.0),
        (10, [1920.0, 1080.0], 3.0, 1.0, 8.89, 97.2),
        (10, [2400.0, 1080.0], 1.0, 2.6, 17.31, 97.2),
        (10, [3840.0, 2160.0], 1.0, 2.0, 26.67, 129.0),
    ] {
        let window = Window { size, gui_scaling: gui_scaling * density, hud_scaling: density, max_form_width };
        let actual = compute_font_size(ClientDisplay { formspec_version, window: Some(window) });
        let expected = 0.5 * StyledText::FONT_SIZE_RATIO * pixels_per_iu / window.gui_scaling;
        assert!((expected - 1.7..=expected + 0.5).contains(&actual), "{window:?}: {actual}, not {expected}");
    }
}

#[test]
fn an_invalid_window_is_treated_as_unreported() {
    for value in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let window = Window { size: [1280.0, 720.0], gui_scaling: value, hud_scaling: 1.0, max_form_width: 24.0 };
        let actual = compute_font_size(ClientDisplay { formspec_version: 8, window: Some(window) });
        assert_eq!(actual, compute_font_size(ClientDisplay { formspec_version: 8, window: None }));
    }
}
