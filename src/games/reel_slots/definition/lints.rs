//! Warnings about definitions that are valid but probably mistaken. None of them changes the odds.

use super::machine::MachineDefinition;

/// The symbol names that have a function in the rules.
const SPECIAL_SYMBOLS: [&str; 3] = ["wild", "scatter", "bonus"];

pub(super) fn find_warnings(definition: &MachineDefinition) -> Vec<String> {
    let mut warnings = Vec::new();
    for (name, special) in itertools::iproduct!(&definition.symbols, SPECIAL_SYMBOLS) {
        let normalized = name.trim().to_lowercase();
        if name != special && normalized.strip_prefix(special).is_some_and(|suffix| ["", "s", "es"].contains(&suffix)) {
            warnings.push(format!(
                "the symbol {name:?} is a plain symbol: only {special:?}, spelled exactly so, is special"
            ));
        }
    }
    if definition.scatter.is_some() && definition.find_symbol("scatter").is_none() {
        warnings.push("the scatter pay is never won: no strip has a symbol called \"scatter\"".to_owned());
    }
    if definition.bonus.is_some() && definition.find_symbol("bonus").is_none() {
        warnings.push("the bonus round never starts: no strip has a symbol called \"bonus\"".to_owned());
    }
    for bet in definition.runs_at_bet.keys().filter(|bet| !definition.bet_buttons.contains(bet)) {
        warnings.push(format!("`runs_at_bet.{bet}` is never used: `betbuttons` does not offer {bet}"));
    }
    warnings
}
