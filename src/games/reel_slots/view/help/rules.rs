//! Lays out the mechanics' help rules on the generated paytable screen.

use super::{JackpotOffer, add_cards};
use crate::common::text::Text;
use crate::formspec::Rect;
use crate::formspec::{Form, StyledText};
use crate::games::reel_slots::mechanics::{HelpRule, JackpotQuote, Wager};
use crate::games::reel_slots::view::MachineRenderer;

const TEXT_HEIGHT: f64 = 0.42;
/// Translations can be longer than the English text by this factor.
const TRANSLATION_LENGTH_FACTOR: f64 = 1.25;

impl MachineRenderer {
    pub(super) fn add_rule_cards(&self, content: &mut Form, wager: Wager, jackpot: Option<JackpotOffer>) {
        let quote = jackpot.map(|offer| JackpotQuote { pool_fraction: offer.pool_fraction, amount: offer.amount });
        for rule in self.game.list_help_rules(wager, quote) {
            self.add_rule_card(content, rule);
        }
    }

    fn add_rule_card(&self, content: &mut Form, HelpRule { symbol, sentences }: HelpRule) {
        let text = StyledText::new(Text::join(sentences, " "), TEXT_HEIGHT);
        let indent = if symbol.is_some() { 1.2 } else { 0.2 };
        let width = content.width - indent - 0.2;
        let line_count = (text.estimate_max_width() * TRANSLATION_LENGTH_FACTOR / width).ceil().max(2.0);
        let height = line_count * TEXT_HEIGHT * 1.3 + 0.25;
        let card = add_cards(content, 1, 1, height)[0];
        if let Some(symbol) = symbol {
            content.add_image(Rect { x: 0.12, ..card.resize_centered(0.92, 0.92) }, self.theme.get_icon(symbol));
        }
        content.add_paragraph(Rect::new(indent, card.y + 0.08, width, height - 0.08), text);
    }
}
