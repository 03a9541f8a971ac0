//! Each player's one open form. Only a button that it offers is accepted as a click.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::instance_id::InstanceId;
use crate::common::Pos;
use crate::formspec::{Coordinates, Element, Form, Viewport};
use crate::host::{Effect, Host};
use crate::settings::{Settings, keys};

/// The instance that a form belongs to, and from how far away it may be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FormAnchor {
    pub instance: InstanceId,
    pub pos: Pos,
    pub max_distance: f64,
}

impl FormAnchor {
    pub fn is_in_reach(self, host: &Host, player: &str) -> bool {
        host.world.get_position(player).is_some_and(|position| self.pos.distance_to(position) <= self.max_distance)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormClick {
    pub anchor: FormAnchor,
    pub button: String,
    /// The contents of the form's text fields.
    inputs: BTreeMap<String, String>,
}

impl FormClick {
    pub fn get_input(&self, field: &str) -> Option<&str> {
        self.inputs.get(field).map(|input| input.trim())
    }
}

struct OpenForm {
    anchor: FormAnchor,
    /// Each name is followed by a space.
    button_names: String,
    /// The name of each text field, and of the button that Enter in it submits.
    text_fields: Vec<(String, String)>,
}

/// A form that is serialized for one player, and ready to be sent.
pub struct PreparedForm {
    form: OpenForm,
    formspec: String,
}

pub struct FormService {
    coordinates: Coordinates,
    open_forms: FxHashMap<String, OpenForm>,
}

pub fn get_coordinates(settings: &Settings) -> Coordinates {
    if settings.get(&keys::COORDINATES) == "legacy" { Coordinates::Legacy } else { Coordinates::Real }
}

impl FormService {
    pub fn new(settings: &Settings) -> Self {
        Self { coordinates: get_coordinates(settings), open_forms: FxHashMap::default() }
    }

    pub fn prepare_form(&self, host: &Host, player: &str, anchor: FormAnchor, form: &Form) -> PreparedForm {
        let (mut button_names, mut text_fields) = (String::new(), Vec::new());
        for element in form.iter_elements() {
            match element {
                Element::Button { name, .. } => button_names.extend([name, " "]),
                Element::Field { name, submit_button, .. } => text_fields.push((name.clone(), submit_button.clone())),
                _ => {}
            }
        }
        let viewport = Viewport { coordinates: self.coordinates, display: host.world.get_client_display(player) };
        PreparedForm { form: OpenForm { anchor, button_names, text_fields }, formspec: form.to_formspec(viewport) }
    }

    pub fn send_form(&mut self, host: &mut Host, player: &str, PreparedForm { form, formspec }: PreparedForm) {
        self.open_forms.insert(player.to_owned(), form);
        host.emit(Effect::ShowForm { player: player.to_owned(), formspec });
    }

    /// The effect is emitted even if the player closed the form, because a newer one may be in transit.
    pub fn close_form(&mut self, host: &mut Host, player: &str) {
        if self.open_forms.remove(player).is_some() {
            host.emit(Effect::ShowForm { player: player.to_owned(), formspec: String::new() });
        }
    }

    pub fn has_open_form(&self, player: &str) -> bool {
        self.open_forms.contains_key(player)
    }

    /// Whether the player's open form belongs to `instance`.
    pub fn is_showing(&self, player: &str, instance: InstanceId) -> bool {
        self.open_forms.get(player).is_some_and(|form| form.anchor.instance == instance)
    }

    /// The players whose open form belongs to `instance`.
    pub fn list_viewers(&self, instance: InstanceId) -> Vec<String> {
        let viewers = self.open_forms.iter().filter(|(_, form)| form.anchor.instance == instance);
        viewers.map(|(player, _)| player.clone()).collect()
    }

    /// Returns `None` unless the submitted `fields` name a button of the player's open form.
    pub fn parse_click(&self, player: &str, fields: &BTreeMap<String, String>) -> Option<FormClick> {
        let form = self.open_forms.get(player)?;
        let entered_field = form.text_fields.iter().find(|(name, _)| fields.get("key_enter_field") == Some(name));
        let clicked_button = form.button_names.split_terminator(' ').find(|button| fields.contains_key(*button));
        let button = clicked_button.or(entered_field.map(|(_, button)| button.as_str()))?;
        let inputs = form.text_fields.iter().filter_map(|(name, _)| Some((name.clone(), fields.get(name)?.clone())));
        Some(FormClick { anchor: form.anchor, button: button.to_owned(), inputs: inputs.collect() })
    }
}
