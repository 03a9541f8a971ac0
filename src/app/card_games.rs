//! Reads a definition that has a `game` field.

use serde_json::Value;

use crate::common::schema::error::ValidationErrors;
use crate::common::schema::reader::{TableReader, validate_tree};
use crate::common::schema::toml_file::parse_toml;
use crate::games::blackjack::{BlackjackRules, BlackjackTable};
use crate::games::video_poker::{Paytable, VideoPoker};
use crate::placement::cards::{CardCabinetGame, CardDefinition, CardGame};

/// Tests check the RTP of these files, so a server does not solve them until they are played.
pub const BUILT_IN_CARD_GAMES: [&str; 3] = [
    include_str!("../../machines/cards/blackjack.toml"),
    include_str!("../../machines/cards/deuces_wild.toml"),
    include_str!("../../machines/cards/jacks_or_better.toml"),
];

type GameReader = fn(CardDefinition, &mut TableReader) -> Box<dyn CardGame>;

/// A new card game is one line here.
const CARD_GAMES: [(&str, GameReader); 2] = [
    ("blackjack", |definition, fields| {
        Box::new(CardCabinetGame::<BlackjackTable>::new(definition, BlackjackRules::read_fields(fields)))
    }),
    ("video_poker", |definition, fields| {
        Box::new(CardCabinetGame::<VideoPoker>::new(definition, Paytable::read_fields(fields)))
    }),
];

/// Returns `None` for a definition without `game`, which is a slot machine.
pub fn read_card_game(tree: &Value) -> Option<Result<Box<dyn CardGame>, ValidationErrors>> {
    tree.get("game")?;
    Some(validate_tree(tree, |root| {
        let mut fields = root.read_table()?;
        let (kind, read_game) = CARD_GAMES[fields.get_node("game").read_choice(&CARD_GAMES.map(|(kind, _)| kind))?];
        let game = read_game(CardDefinition::read_fields(&mut fields, kind), &mut fields);
        fields.report_unknown_fields();
        Some(game)
    }))
}

/// As [`read_card_game`], for the text of a file. Text that is not valid TOML is an error.
pub fn parse_card_game(source: &str) -> Option<Result<Box<dyn CardGame>, ValidationErrors>> {
    // Spares a slot machine's file, which may be large, a second parse.
    source.contains("game").then(|| parse_toml(source, |tree| read_card_game(tree).transpose()).transpose())?
}
