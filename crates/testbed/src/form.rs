//! A formspec parser for assertions on what the server sent.

use crate::strip_escapes;

/// A form shown to a player. An empty `text` means that the server closed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub name: String,
    pub text: String,
}

/// One element of a form, such as `button[1,2;3,1;spin;Spin]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element<'a> {
    pub kind: &'a str,
    args: Vec<&'a str>,
}

impl Form {
    /// All elements, in order.
    pub fn parse_elements(&self) -> Vec<Element<'_>> {
        let parts = split_unescaped(&self.text, ']').into_iter().filter_map(|part| part.split_once('['));
        parts.map(|(kind, args)| Element { kind: kind.trim(), args: split_unescaped(args, ';') }).collect()
    }

    /// The elements of type `kind`, such as `model`.
    pub fn find_elements(&self, kind: &str) -> Vec<Element<'_>> {
        self.parse_elements().into_iter().filter(|element| element.kind == kind).collect()
    }

    /// The names of the buttons and of the other elements that send a field.
    pub fn get_field_names(&self) -> Vec<String> {
        self.parse_elements().iter().filter_map(Element::get_field_name).collect()
    }

    /// Whether a button or another element sends the field `name`.
    pub fn has_field(&self, name: &str) -> bool {
        self.get_field_names().iter().any(|field| field == name)
    }

    /// Every texture string, with its modifiers.
    pub fn get_textures(&self) -> Vec<String> {
        self.parse_elements().iter().flat_map(Element::get_textures).filter(|texture| !texture.is_empty()).collect()
    }

    /// All visible text, untranslated: labels, captions, tooltips, rows and field contents.
    pub fn get_texts(&self) -> Vec<String> {
        self.parse_elements().iter().flat_map(Element::get_texts).filter(|text| !text.is_empty()).collect()
    }

    /// Whether one of [`Form::get_texts`] contains `text`.
    pub fn contains_text(&self, text: &str) -> bool {
        self.get_texts().iter().any(|displayed| displayed.contains(text))
    }

    /// The width and height in `size[]`.
    pub fn get_size(&self) -> Option<[f64; 2]> {
        self.find_elements("size").first()?.get_pair_arg(0)
    }

    /// The center of the button or field `name`. The form must use real coordinates.
    pub fn find_field_center(&self, name: &str) -> Option<[f64; 2]> {
        let mut containers = Vec::new();
        for element in self.parse_elements() {
            if element.kind == "container" {
                containers.push(element.get_pair_arg(0)?);
            } else if element.kind == "container_end" {
                containers.pop();
            } else if element.get_field_name().as_deref() == Some(name) {
                let (corner, size) = (element.get_pair_arg(0)?, element.get_pair_arg(1)?);
                let offset = |axis: usize| containers.iter().map(|container| container[axis]).sum::<f64>();
                return Some([0, 1].map(|axis| offset(axis) + corner[axis] + size[axis] / 2.0));
            }
        }
        None
    }
}

impl Element<'_> {
    /// The unescaped argument at the zero-based `index`, or an empty string if it is missing.
    pub fn get_arg(&self, index: usize) -> String {
        unescape_text(self.get_raw_arg(index))
    }

    /// The argument at `index`, parsed as a comma-separated list.
    pub fn get_list_arg(&self, index: usize) -> Vec<String> {
        split_unescaped(self.get_raw_arg(index), ',').into_iter().map(unescape_text).collect()
    }

    /// The argument at `index`, parsed as a position or a size.
    pub fn get_pair_arg(&self, index: usize) -> Option<[f64; 2]> {
        let numbers = self.get_list_arg(index);
        Some([numbers.first()?.trim().parse().ok()?, numbers.get(1)?.trim().parse().ok()?])
    }

    /// The name of the field that this element sends, if it sends one.
    pub fn get_field_name(&self) -> Option<String> {
        let index = match self.kind {
            "checkbox" => 1,
            "button" | "button_exit" | "field" | "pwdfield" | "textarea" | "dropdown" | "textlist" | "table" => 2,
            "hypertext" => 2,
            "image_button" | "image_button_exit" | "item_image_button" | "scrollbar" => 3,
            "tabheader" => 1 + usize::from(self.get_pair_arg(1).is_some()),
            _ => return None,
        };
        Some(self.get_arg(index)).filter(|name| !name.is_empty())
    }

    fn get_textures(&self) -> Vec<String> {
        match self.kind {
            "image" | "background" | "background9" => vec![self.get_arg(2)],
            "image_button" | "image_button_exit" => vec![self.get_arg(2), self.get_arg(7)],
            "animated_image" => vec![self.get_arg(3)],
            "model" => self.get_list_arg(4),
            "style" | "style_type" => (1..self.args.len())
                .filter_map(|index| {
                    let property = self.get_arg(index);
                    let (key, value) = property.split_once('=')?;
                    (key.contains("img") && !key.ends_with("_middle")).then(|| value.to_owned())
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn get_texts(&self) -> Vec<String> {
        match self.kind {
            "label" | "vertlabel" => vec![self.get_arg(self.args.len() - 1)],
            "tooltip" => vec![self.get_arg(1 + usize::from(self.get_pair_arg(0).is_some()))],
            "checkbox" => vec![self.get_arg(2)],
            "button" | "button_exit" | "hypertext" | "pwdfield" => vec![self.get_arg(3)],
            "image_button" | "image_button_exit" | "item_image_button" => vec![self.get_arg(4)],
            "field" | "textarea" => vec![self.get_arg(3), self.get_arg(4)],
            "dropdown" | "textlist" | "table" => self.get_list_arg(3),
            "tabheader" => self.get_list_arg(2 + usize::from(self.get_pair_arg(1).is_some())),
            _ => Vec::new(),
        }
    }

    fn get_raw_arg(&self, index: usize) -> &str {
        self.args.get(index).copied().unwrap_or_default()
    }
}

/// Splits `text` at each `separator` that is not escaped with a backslash.
fn split_unescaped(text: &str, separator: char) -> Vec<&str> {
    let mut escaped = false;
    text.split(|char| {
        let is_separator = char == separator && !escaped;
        escaped = char == '\\' && !escaped;
        is_separator
    })
    .collect()
}

fn unescape_text(text: &str) -> String {
    let mut escaped = false;
    let unescaped = text.chars().filter(|&char| {
        escaped = char == '\\' && !escaped;
        !escaped
    });
    strip_escapes(&unescaped.collect::<String>())
}
