//! [`MachineRenderer`], and the drawing primitives that all screens share. Each screen's module adds its own methods.

use std::collections::BTreeMap;

use super::action::CabinetAction;
use super::anticipation::{Anticipation, AnticipationRule};
use super::mesh::{MachineMeshes, Mesh, sign};
use super::parts::Part;
use super::payline_overlay::PaylineImages;
use super::theme::Theme;
use crate::common::text::Text;
use crate::formspec::{Element, Form, Rect, StyledText, Texture};
use crate::games::reel_slots::definition::{Geometry, MachineDefinition};
use crate::games::reel_slots::mechanics::{SlotMachine, Stop, Stops, Wager};
use crate::games::reel_slots::odds::Rtp;

/// The height of plain text, in IU. It gives an old client's default font, and any other size uses 3.5 MiB more.
pub(super) const TEXT_HEIGHT: f64 = 0.48;
/// The smallest height of a button, in IU: 25 pixels in a window that is 480 pixels high.
pub(super) const BUTTON_HEIGHT: f64 = 0.8;

/// Renders the screens of one machine, from its game and its theme.
#[derive(Clone, Debug)]
pub struct MachineRenderer {
    pub(super) game: SlotMachine,
    pub(super) theme: Theme,
    pub(super) meshes: MachineMeshes,
    pub(super) payline_images: PaylineImages,
    anticipation_rule: AnticipationRule,
    /// Computed once, because a large paytable takes milliseconds for each wager.
    button_rtps: BTreeMap<Wager, Rtp>,
}

impl MachineRenderer {
    /// `file_names` lists the textures in the machine's mod.
    pub fn new<'a>(game: SlotMachine, file_names: impl IntoIterator<Item = &'a str>) -> Self {
        let theme = Theme::new(game.get_definition(), file_names);
        let button_rtps = Rtp::compute_for_buttons(&game).into_iter().collect();
        let anticipation_rule = AnticipationRule::new(game.get_definition());
        let meshes = MachineMeshes::new(game.get_definition(), &theme, &anticipation_rule);
        let payline_images = PaylineImages::new(game.get_definition(), &theme);
        Self { game, theme, meshes, payline_images, anticipation_rule, button_rtps }
    }

    pub fn get_game(&self) -> &SlotMachine {
        &self.game
    }

    pub fn get_rtp(&self, wager: Wager) -> Rtp {
        self.button_rtps.get(&wager).copied().unwrap_or_else(|| Rtp::compute_for_wager(&self.game, wager))
    }

    pub fn get_theme(&self) -> &Theme {
        &self.theme
    }

    /// The meshes that this machine's forms and sign reference, which must be sent to clients.
    pub fn iter_meshes(&self) -> impl Iterator<Item = &Mesh> {
        self.meshes.iter().chain(self.get_machine().progressive.iter().flat_map(|_| &*sign::SIGN_MESHES))
    }

    /// The reels that spin longer on the way to `stops`, with `line_count` paylines played.
    pub fn find_anticipation(&self, stops: &Stops, line_count: usize) -> Anticipation {
        self.anticipation_rule.find_anticipation(&self.game, stops, line_count)
    }

    /// The stops before the first spin, staggered so that no row shows a single symbol.
    pub fn get_initial_stops(&self) -> Stops {
        let get_stop =
            |(reel, strip): (usize, &Vec<_>)| Stop { index: ((3 + 5 * reel) % strip.len()) as u16, is_half: false };
        self.get_machine().strips.iter().enumerate().map(get_stop).collect()
    }

    pub(super) fn get_machine(&self) -> &MachineDefinition {
        self.game.get_definition()
    }

    pub(super) fn get_geometry(&self) -> &Geometry {
        &self.get_machine().geometry
    }

    pub(super) fn draw_part(&self, form: &mut Form, rect: Rect, part: &Part) {
        form.add_image(rect, self.theme.get_texture(part));
    }

    pub(super) fn draw_button(&self, form: &mut Form, rect: Rect, part: &Part, action: CabinetAction) {
        form.add_button(rect, self.theme.get_texture(part), action, None);
    }

    /// Draws a one-material `mesh` whose window is `rect`.
    pub(super) fn draw_model(form: &mut Form, rect: Rect, mesh: &Mesh, texture: Texture, speed: f64) {
        // The camera fits the height only if the element is wider than the window, after rounding to pixels.
        let rect = rect.resize_centered(rect.w + 0.1, rect.h);
        form.elements.push(Element::Model { rect, mesh: mesh.name.clone(), textures: vec![texture], speed });
    }

    pub(super) fn draw_text_button(&self, form: &mut Form, rect: Rect, label: Text, action: CabinetAction) {
        let label = StyledText::new(label, TEXT_HEIGHT);
        form.add_button(rect, self.theme.get_texture(&Part::ButtonPlain), action, Some(label));
    }

    /// The scene background is combined with its bezel, so that the client caches one texture.
    pub(super) fn get_background(&self, part: &Part) -> Texture {
        let texture = self.theme.get_texture(part);
        match part {
            Part::StageBackground => format!("{texture}^{}", self.theme.get_texture(&Part::OverlayUpperBezel)).into(),
            _ => texture,
        }
    }

    /// Creates a secondary screen, with a background and a close button that returns to the main screen.
    pub(super) fn create_page(&self, bounds: Rect, background_part: &Part) -> Form {
        let mut form = Form { fills_window: true, ..Form::new(bounds.w, bounds.h) };
        form.add_image(bounds, self.get_background(background_part));
        let close_button = Rect::new(bounds.w - 1.05, 0.15, 0.9, 0.9);
        self.draw_button(&mut form, close_button, &Part::ButtonClose, CabinetAction::Back);
        form
    }
}
