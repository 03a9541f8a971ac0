//! A form as a list of typed elements, in IU from the top left. Later elements are drawn over earlier ones.

use super::Rect;
use super::style::{Align, StyledText};
use super::texture::Texture;
use crate::common::text::Text;

/// Initial capacity of the element list, to avoid repeated reallocation while building a spin's forms.
const ELEMENT_CAPACITY: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Image {
        rect: Rect,
        texture: Texture,
    },
    /// A texture of two vertically stacked frames, each shown for `frame_millis`. At 0 only the first is shown.
    AnimatedImage {
        rect: Rect,
        texture: Texture,
        frame_millis: u32,
    },
    /// A texture of `frame_count` vertically stacked frames, which the client loops from the 0-based `first_frame`.
    Sprite {
        rect: Rect,
        texture: Texture,
        frame_count: u32,
        first_frame: u32,
        frame_millis: u32,
    },
    /// An animated mesh. `speed` multiplies the frame rate: 1 is the authored speed, and 0 pauses it.
    Model {
        rect: Rect,
        mesh: String,
        textures: Vec<Texture>,
        speed: f64,
    },
    /// A rectangle filled with `color`, such as `#00000080`.
    Box {
        rect: Rect,
        color: &'static str,
    },
    Button {
        rect: Rect,
        texture: Texture,
        name: String,
        label: Option<StyledText>,
    },
    /// One line of text, vertically centered in `rect`, and shrunk if it is wider than `rect`.
    Label {
        rect: Rect,
        styled_text: StyledText,
        align: Align,
    },
    /// Word-wrapped text, which scrolls if it overflows `rect`.
    Paragraph {
        rect: Rect,
        styled_text: StyledText,
    },
    /// A text input. Pressing Enter in it counts as a click on `submit_button`.
    Field {
        rect: Rect,
        name: String,
        value: Text,
        submit_button: String,
    },
    /// A list of the player's inventory, with slots of 1 IU whose origins are `pitch` apart. Shift-click moves items
    /// between the form's lists.
    InventoryList {
        x: f64,
        y: f64,
        list: &'static str,
        columns: u32,
        rows: u32,
        pitch: (f64, f64),
    },
    /// `elements` are positioned relative to the top left of `rect`. A scrollbar appears to its right if
    /// `content_height` exceeds its height.
    ScrollContainer {
        rect: Rect,
        content_height: f64,
        elements: Vec<Element>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    pub width: f64,
    pub height: f64,
    pub elements: Vec<Element>,
    /// The name of the focused button, which the space bar presses.
    pub focus: Option<String>,
    /// Removes the client's default margin of 5% on each side, which makes the form a ninth larger.
    pub fills_window: bool,
}

impl Form {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, elements: Vec::with_capacity(ELEMENT_CAPACITY), focus: None, fills_window: false }
    }

    pub fn add_image(&mut self, rect: Rect, texture: impl Into<Texture>) {
        self.elements.push(Element::Image { rect, texture: texture.into() });
    }

    pub fn add_box(&mut self, rect: Rect, color: &'static str) {
        self.elements.push(Element::Box { rect, color });
    }

    pub fn add_button(
        &mut self,
        rect: Rect,
        texture: impl Into<Texture>,
        name: impl ToString,
        label: Option<StyledText>,
    ) {
        let label = label.map(|label| label.shrink_to_fit(rect.w * 0.95));
        self.elements.push(Element::Button { rect, texture: texture.into(), name: name.to_string(), label });
    }

    pub fn add_label(&mut self, rect: Rect, styled_text: StyledText) {
        self.elements.push(Element::Label { rect, styled_text: styled_text.shrink_to_fit(rect.w), align: Align::Left });
    }

    pub fn add_centered_label(&mut self, rect: Rect, styled_text: StyledText) {
        self.elements.push(Element::Label {
            rect,
            styled_text: styled_text.shrink_to_fit(rect.w),
            align: Align::Center,
        });
    }

    pub fn add_paragraph(&mut self, rect: Rect, styled_text: StyledText) {
        self.elements.push(Element::Paragraph { rect, styled_text });
    }

    pub fn add_field(&mut self, rect: Rect, name: &str, value: impl Into<Text>, submit_button: impl ToString) {
        self.add_box(rect, "#ffffff38");
        let rect = rect.resize_centered(rect.w - 0.2, rect.h);
        self.elements.push(Element::Field {
            rect,
            name: name.to_owned(),
            value: value.into(),
            submit_button: submit_button.to_string(),
        });
    }

    /// Adds the elements of `content` in `rect`. `content.height` determines the scroll range.
    pub fn add_scroll_container(&mut self, rect: Rect, content: Self) {
        self.elements.push(Element::ScrollContainer {
            rect,
            content_height: content.height,
            elements: content.elements,
        });
    }

    /// Iterates over all elements, with each scroll container replaced by its children.
    pub fn iter_elements(&self) -> impl Iterator<Item = &Element> {
        self.elements.iter().flat_map(|element| match element {
            Element::ScrollContainer { elements, .. } => elements.as_slice(),
            other => std::slice::from_ref(other),
        })
    }
}
