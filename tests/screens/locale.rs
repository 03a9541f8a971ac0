//! The translations. With `UPDATE=1` the template is regenerated from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::support::get_project_root;

const HEADER: &str = "# textdomain: minislots\n";

/// Adds to `strings` the string literal that follows each `call_prefix` in the files under `directory`.
fn collect_literals(directory: &Path, call_prefix: &str, strings: &mut BTreeSet<String>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect_literals(&path, call_prefix, strings);
            continue;
        }
        let code =
            fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
        let calls = code.match_indices(call_prefix).filter(|(index, _)| {
            !code[..*index].ends_with(|character: char| character.is_alphanumeric() || character == '_')
        });
        for rest in calls.filter_map(|(index, _)| code[index + call_prefix.len()..].trim_start().strip_prefix('"')) {
            let (mut text, mut characters) = (String::new(), rest.chars().peekable());
            while let Some(character) = characters.next().filter(|character| *character != '"') {
                match (character, characters.next_if(|_| character == '\\')) {
                    (_, Some('\n')) => while characters.next_if_eq(&' ').is_some() {},
                    (character, escaped) => text.push(escaped.unwrap_or(character)),
                }
            }
            strings.insert(text.replace('=', "@="));
        }
    }
}

fn collect_messages() -> BTreeSet<String> {
    let mut strings = minislots::games::reel_slots::view::iter_number_words().collect();
    collect_literals(&get_project_root().join("src"), "tr!(", &mut strings);
    collect_literals(&get_project_root().join("lua"), "S(", &mut strings);
    strings
}

fn parse_placeholders(message: &str) -> Vec<char> {
    message.split('@').skip(1).filter_map(|rest| rest.chars().next().filter(char::is_ascii_digit)).collect()
}

#[test]
fn template_contains_every_message() {
    let path = get_project_root().join("locale/template.txt");
    let template = format!("{HEADER}{}", collect_messages().iter().map(|message| format!("{message}=\n")).join(""));
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &template).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == template, "locale/template.txt is stale: run this test with UPDATE=1");
}

#[test]
fn placeholders_are_in_ascending_order() {
    for message in collect_messages() {
        assert!(
            parse_placeholders(&message).into_iter().zip('1'..).all(|(actual, expected)| actual == expected),
            "{message}"
        );
    }
}

#[test]
fn german_translation_is_complete() {
    let file = fs::read_to_string(get_project_root().join("locale/minislots.de.tr")).unwrap();
    let entries = file.strip_prefix(HEADER).unwrap().lines().map(|line| {
        let index =
            line.match_indices('=').map(|(index, _)| index).find(|index| !line[..*index].ends_with('@')).unwrap();
        (line[..index].to_owned(), &line[index + 1..])
    });
    let german: BTreeMap<_, _> = entries.collect();
    let (translated, messages) = (german.keys().cloned().collect::<BTreeSet<_>>(), collect_messages());
    assert_eq!(messages.symmetric_difference(&translated).collect_vec(), Vec::<&String>::new(), "missing or unused");
    for (english, german) in german {
        assert!(
            !german.is_empty() && parse_placeholders(german).into_iter().sorted().eq(parse_placeholders(&english)),
            "{english}"
        );
    }
}
