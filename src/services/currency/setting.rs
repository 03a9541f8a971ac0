//! Parses the setting `minislots.money`: `default:diamond = 10, default:gold_ingot = 1`.

use super::crafting::check_recipes;
use super::registry::{Denomination, resolve_money_item};
use crate::common::amount::parse_exact_amount;
use crate::host::World;

const EXAMPLE: &str = "default:gold_ingot = 10";

/// Returns the valid entries of `setting`, and an error message for each other entry.
pub fn read_denominations(setting: &str, world: &dyn World) -> (Vec<Denomination>, Vec<String>) {
    let (mut denominations, mut errors) = (Vec::new(), Vec::new());
    if ["none", "off", "false"].contains(&setting.to_lowercase().as_str()) {
        return (denominations, errors);
    }
    for words in split_entries(setting) {
        match read_entry(&words, &denominations, world) {
            Ok(denomination) if denominations.contains(&denomination) => {}
            Ok(denomination) => denominations.push(denomination),
            Err(cause) => errors.push(format!(
                "minetest.conf: minislots.money: the entry \"{}\" is ignored: {}.",
                words.join(" "),
                cause.trim_end_matches('.')
            )),
        }
    }
    (denominations, errors)
}

/// Returns the words of each entry, without `=`, quotes, brackets and comments.
///
/// An entry ends at a comma that is not part of a number, at a semicolon or a line break, or before an item name.
fn split_entries(setting: &str) -> Vec<Vec<String>> {
    let lines = setting.lines().map(|line| line.split('#').next().unwrap_or_default().replace("->", "="));
    let text = lines.collect::<Vec<_>>().join(";");
    let is_digit = |character: char| character.is_ascii_digit();
    let is_entry_end = |index: usize| {
        let (before, after) = (&text[..index], &text[index + 1..]);
        // An item name may start with a digit too: `3d_armor:boots_gold`.
        let next_word = after.split([' ', '=', ',', ';']).next().unwrap_or_default();
        !before.ends_with(is_digit) || !next_word.starts_with(is_digit) || next_word.contains(':')
    };
    let normalize = |(index, character): (usize, char)| match character {
        ',' if is_entry_end(index) => ';',
        '=' | '>' | '{' | '}' | '[' | ']' | '(' | ')' | '"' | '`' | '“' | '”' => ' ',
        other => other,
    };
    let mut entries: Vec<Vec<String>> = Vec::new();
    for section in text.char_indices().map(normalize).collect::<String>().split(';') {
        let words =
            section.split_whitespace().map(|word| word.trim_matches([':', '\''])).filter(|word| !word.is_empty());
        for (index, word) in words.enumerate() {
            let is_item_name = word.contains(':');
            match entries.last_mut() {
                Some(entry) if index > 0 && !(is_item_name && entry.len() > 1) => entry.push(word.to_owned()),
                _ => entries.push(match word.rsplit_once(':') {
                    Some((name, value)) if name.contains(':') => vec![name.to_owned(), value.to_owned()],
                    _ => vec![word.to_owned()],
                }),
            }
        }
    }
    entries
}

/// `words` are an item name and its value. `accepted` are the entries before it.
fn read_entry(words: &[String], accepted: &[Denomination], world: &dyn World) -> Result<Denomination, String> {
    let [name, value_words @ ..] = words else { unreachable!("an entry has at least one word") };
    if parse_exact_amount(name).is_ok() {
        return Err(format!("it must start with an item name, as in {EXAMPLE}"));
    }
    let item = resolve_money_item(world, name)
        .or_else(|cause| resolve_money_item(world, &name.to_lowercase()).map_err(|_| cause))?;
    if value_words.is_empty() {
        return Err(format!("it has no value. Write it like {item} = 10"));
    }
    let value = parse_exact_amount(&value_words.join(" ")).map_err(|cause| cause.to_string())?;
    match accepted.iter().find(|(other, _)| *other == item) {
        Some((_, earlier_value)) if *earlier_value != value => Err(format!("{item} is already worth {earlier_value}")),
        _ => check_recipes(&[accepted, &[(item.clone(), value)]].concat(), world).map(|()| (item, value)),
    }
}
