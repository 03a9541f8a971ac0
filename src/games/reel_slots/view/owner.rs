//! The owner's screen, in the machine's theme.

use super::parts::Part;
use super::renderer::MachineRenderer;
use crate::common::text::Text;
use crate::formspec::Form;
use crate::placement::cabinet::{OWNER_SCREEN_BOUNDS, OwnerView};

impl MachineRenderer {
    pub fn render_owner_screen(&self, view: &OwnerView) -> Form {
        let mut form = self.create_page(OWNER_SCREEN_BOUNDS, &Part::StageBackground);
        let title = Text::from_mod(&self.get_machine().description);
        view.draw_screen(&mut form, title, &self.theme.get_texture(&Part::ButtonPlain));
        form
    }
}
