//! Serializes a [`Form`] to formspec text, in real or legacy coordinates.

use strum::{EnumCount, IntoStaticStr};

use super::Rect;
use super::display::{ClientDisplay, DEFAULT_PADDING};
use super::form::{Element, Form};
use super::style::{Align, StyledText};
use super::syntax::{Escaped, Pair, append};
use crate::common::text::Text;

/// Positions are divided by these x and y factors in legacy coordinates.
const LEGACY_POSITION_DIVISOR: (f64, f64) = (1.2422, 1.1538);
/// The engine's spacing, padding and button height for legacy coordinates, in IU.
const LEGACY_SPACING: (f64, f64) = (5.0 / 4.0, 15.0 / 13.0);
const LEGACY_PADDING: f64 = 3.0 / 8.0;
const LEGACY_BUTTON_HEIGHT: f64 = LEGACY_SPACING.1 * 0.35;
/// The line height of the text in an input field, in IU.
const FIELD_TEXT_HEIGHT: f64 = 0.42;
/// Keeps the text of a form that fills an unreported window within `estimate_max_width`, down to a height of 480 pixels.
const UNKNOWN_WINDOW_TEXT_SCALE: f64 = 0.8;
/// Initial capacity of the output in bytes, to avoid repeated reallocation while writing a spin's forms.
const OUTPUT_CAPACITY: usize = 5000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coordinates {
    #[default]
    Real,
    Legacy,
}

/// One client's parameters for serializing forms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    pub coordinates: Coordinates,
    pub display: ClientDisplay,
}

impl Form {
    pub fn to_formspec(&self, viewport: Viewport) -> String {
        let mut writer = Writer {
            output: String::with_capacity(OUTPUT_CAPACITY),
            is_legacy: viewport.coordinates == Coordinates::Legacy,
            iu_size: 0.0,
            fonts: [Font::default(); _],
        };
        writer.write_form(self, viewport.display);
        writer.output
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Font {
    /// In scaled pixels, or 0 for the client's default.
    size: u32,
    is_bold: bool,
}

/// The element types whose font is set with `style_type[]`.
#[derive(Clone, Copy, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum TextElement {
    Label,
    ImageButton,
    Textarea,
}

struct Writer {
    output: String,
    is_legacy: bool,
    /// In scaled pixels.
    iu_size: f64,
    /// The current font of each [`TextElement`], so that only changes are written.
    fonts: [Font; TextElement::COUNT],
}

impl Writer {
    fn write_form(&mut self, form: &Form, display: ClientDisplay) {
        // Legacy forms also declare a version: below version 3 the client does not draw elements in order.
        let (size, coordinate_mode) = if self.is_legacy {
            let columns = (form.width - 2.0 * LEGACY_PADDING - 1.0) / LEGACY_SPACING.0 + 1.0;
            let rows =
                (form.height - 2.0 * LEGACY_PADDING - 1.0 - LEGACY_BUTTON_HEIGHT * 2.0 / 3.0) / LEGACY_SPACING.1 + 1.0;
            (Pair(columns, rows), "real_coordinates[false]")
        } else {
            (Pair(form.width, form.height), "")
        };
        // The client reserves a larger margin for a legacy form.
        let required_size = if self.is_legacy {
            [(size.0 + 0.5) * LEGACY_SPACING.0, (size.1 + 0.85) * LEGACY_SPACING.1]
        } else {
            [form.width, form.height]
        };
        let text_scale = if form.fills_window && display.window.is_none() { UNKNOWN_WINDOW_TEXT_SCALE } else { 1.0 };
        let padding = if form.fills_window { 0.0 } else { DEFAULT_PADDING };
        self.iu_size = display.compute_iu_size(required_size, padding) * text_scale;
        append!(
            self.output,
            "formspec_version[6]size[",
            size,
            if form.fills_window { "]padding[0,0" } else { "" },
            "]no_prepend[]",
            coordinate_mode,
            "style_type[image_button;border=false]"
        );
        if let Some(name) = form.focus.as_deref() {
            append!(self.output, "set_focus[", name, ";true]");
        }
        form.elements.iter().for_each(|element| self.write_element(element));
    }

    fn convert_position(&self, x: f64, y: f64) -> Pair {
        if self.is_legacy {
            Pair((x - LEGACY_PADDING) / LEGACY_POSITION_DIVISOR.0, (y - LEGACY_PADDING) / LEGACY_POSITION_DIVISOR.1)
        } else {
            Pair(x, y)
        }
    }

    /// Writes an element's type, position and size. `to_legacy_size` inverts the engine's scaling of that element type
    /// in legacy coordinates.
    fn begin_element(&mut self, element_type: &str, rect: Rect, to_legacy_size: fn(f64, f64) -> Pair) {
        let size = if self.is_legacy { to_legacy_size(rect.w, rect.h) } else { Pair(rect.w, rect.h) };
        append!(self.output, element_type, "[", self.convert_position(rect.x, rect.y), ";", size, ";");
    }

    fn write_element(&mut self, element: &Element) {
        match element {
            Element::Image { rect, texture } => {
                self.begin_element("image", *rect, Pair);
                append!(self.output, Escaped(texture), "]");
            }
            Element::AnimatedImage { rect, texture, frame_millis } => {
                // Adjacent segments must touch, so they use the engine's exact spacing, plus one pixel for its
                // rounding.
                let rect = if self.is_legacy {
                    Rect { x: rect.x * LEGACY_POSITION_DIVISOR.0 / LEGACY_SPACING.0, ..*rect }
                } else {
                    *rect
                };
                self.begin_element("animated_image", rect, |w, h| Pair(w + 0.03, h));
                append!(self.output, ";", Escaped(texture), ";2;", f64::from(*frame_millis), "]");
            }
            &Element::Sprite { rect, ref texture, frame_count, first_frame, frame_millis } => {
                self.begin_element("animated_image", rect, Pair);
                append!(self.output, ";", Escaped(texture), ";", f64::from(frame_count), ";");
                append!(self.output, f64::from(frame_millis), ";", f64::from(first_frame + 1), "]");
            }
            Element::Model { rect, mesh, textures, speed } => {
                self.begin_element("model", *rect, Pair);
                append!(self.output, ";", mesh.as_str());
                for (index, texture) in textures.iter().enumerate() {
                    append!(self.output, if index == 0 { ";" } else { "," }, Escaped(texture));
                }
                append!(self.output, ";;;0;;", speed * 1000.0, "]");
            }
            Element::Box { rect, color } => {
                self.begin_element("box", *rect, to_legacy_box_size);
                append!(self.output, *color, "]");
            }
            Element::Button { rect, texture, name, label } => self.write_button(*rect, texture, name, label.as_ref()),
            Element::Label { rect, styled_text, align: Align::Center } => {
                self.write_button(*rect, "", "", Some(styled_text))
            }
            Element::Label { rect, styled_text, align: Align::Left } => {
                let text = self.apply_style(TextElement::Label, styled_text);
                let baseline = rect.get_center().1 - if self.is_legacy { LEGACY_SPACING.1 * 7.0 / 30.0 } else { 0.0 };
                append!(
                    self.output,
                    "label[",
                    self.convert_position(rect.x, baseline),
                    ";",
                    Escaped(text.as_str()),
                    "]"
                );
            }
            Element::Paragraph { rect, styled_text } => {
                let text = self.apply_style(TextElement::Textarea, styled_text);
                let rect = if self.is_legacy {
                    rect.translate_by(LEGACY_PADDING, LEGACY_PADDING - LEGACY_BUTTON_HEIGHT)
                } else {
                    *rect
                };
                self.begin_element("textarea", rect, |w, h| {
                    Pair(to_legacy_button_size(w, h).0, h + LEGACY_SPACING.1 - 1.0)
                });
                append!(self.output, ";;", Escaped(text.as_str()), "]");
            }
            Element::Field { rect, name, value, .. } => {
                let (name, rect) = (
                    name.as_str(),
                    if self.is_legacy { rect.translate_by(LEGACY_PADDING, LEGACY_PADDING) } else { *rect },
                );
                let font_size = f64::from(self.compute_font_size(FIELD_TEXT_HEIGHT));
                append!(self.output, "style[", name, ";border=false;font_size=", font_size, "]");
                self.begin_element("field", rect, |w, h| Pair(to_legacy_button_size(w, h).0, h));
                append!(self.output, name, ";;", Escaped(value.as_str()), "]field_close_on_enter[", name, ";false]");
            }
            &Element::InventoryList { x, y, list, columns, rows, pitch } => {
                append!(self.output, "listcolors[#00000080;#ffffff40;#ffffff50;#201828;#fff]");
                append!(self.output, "style_type[list;spacing=", Pair(pitch.0 - 1.0, pitch.1 - 1.0), "]");
                let size = Pair(columns.into(), rows.into());
                append!(self.output, "list[current_player;", list, ";", self.convert_position(x, y), ";", size, ";]");
                append!(self.output, "listring[current_player;", list, "]");
            }
            Element::ScrollContainer { rect, content_height, elements } => {
                self.write_scroll_container(*rect, *content_height, elements)
            }
        }
    }

    fn write_button(&mut self, rect: Rect, texture: &str, name: &str, label: Option<&StyledText>) {
        let text = label.map(|label| self.apply_style(TextElement::ImageButton, label)).unwrap_or_default();
        self.begin_element("image_button", rect, to_legacy_button_size);
        append!(self.output, Escaped(texture), ";", name, ";", Escaped(text.as_str()), "]");
    }

    /// A scroll container uses real coordinates in any form; its children use the form's coordinate system.
    fn write_scroll_container(&mut self, rect: Rect, content_height: f64, elements: &[Element]) {
        let step_count = ((content_height - rect.h) * 10.0).ceil().max(0.0);
        if step_count > 0.0 {
            let thumb_size = (step_count * rect.h / content_height).ceil();
            append!(self.output, "scrollbaroptions[max=", step_count, ";smallstep=10;thumbsize=", thumb_size, "]");
            self.begin_element("scrollbar", Rect { x: rect.get_right(), w: 0.3, ..rect }, to_legacy_box_size);
            append!(self.output, "vertical;scroll;0]");
        } else {
            // The client logs a warning for a container without a scrollbar, so a zero-size one is added.
            append!(self.output, "scrollbaroptions[max=0]scrollbar[-9,-9;0,0;vertical;scroll;0]");
        }
        append!(self.output, "scroll_container[", Pair(rect.x, rect.y), ";", Pair(rect.w, rect.h), ";scroll;vertical]");
        elements.iter().for_each(|element| self.write_element(element));
        append!(self.output, "scroll_container_end[]");
    }

    /// The font size for a `line_height` in IU. It is absolute, so that the client's `font_size` setting cannot make
    /// text overflow its element.
    fn compute_font_size(&self, line_height: f64) -> u32 {
        let size = ((line_height * StyledText::FONT_SIZE_RATIO * self.iu_size + 0.3) as u32).clamp(1, 200);
        // The client loads a font for each distinct size, so large sizes are quantized.
        if size > 20 { size & !1 } else { size }
    }

    /// Sets the font of `element_type` to that of `styled_text`, and returns the text with its color escape.
    fn apply_style(&mut self, element_type: TextElement, styled_text: &StyledText) -> Text {
        let font = Font { size: self.compute_font_size(styled_text.height), is_bold: styled_text.is_bold };
        let previous_font = std::mem::replace(&mut self.fonts[element_type as usize], font);
        if font != previous_font {
            let weight = match (previous_font.is_bold, font.is_bold) {
                (false, true) => ";font=bold",
                (true, false) => ";font=normal",
                _ => "",
            };
            append!(
                self.output,
                "style_type[",
                <&str>::from(element_type),
                ";font_size=",
                f64::from(font.size),
                weight,
                "]"
            );
        }
        styled_text.color.into_iter().fold(styled_text.text.clone(), Text::with_trailing_color)
    }
}

fn to_legacy_box_size(w: f64, h: f64) -> Pair {
    Pair(w / LEGACY_SPACING.0, h / LEGACY_SPACING.1)
}

fn to_legacy_button_size(w: f64, h: f64) -> Pair {
    to_legacy_box_size(w + LEGACY_SPACING.0 - 1.0, h + LEGACY_SPACING.1 - 1.0)
}
