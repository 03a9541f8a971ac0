//! Checks the dependency rules of `docs/architecture.md` against the source files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use minislots::host::{Effect, Event};
use strum::VariantNames;

const PROJECT_DIRECTORY: &str = env!("CARGO_MANIFEST_DIR");

/// The segments of a path after `crate::`.
type ItemPath = Vec<String>;

struct Module {
    /// The source without comments and without the trailing unit test module.
    code: String,
    imports: Vec<ItemPath>,
}

fn read_project_file(path: &str) -> String {
    fs::read_to_string(Path::new(PROJECT_DIRECTORY).join(path)).unwrap()
}

fn is_identifier_char(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Appends each leaf of the use tree at the start of `text` to `imports`, and returns the remaining text.
fn parse_use_tree<'a>(text: &'a str, mut prefix: ItemPath, imports: &mut Vec<ItemPath>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = parse_use_tree(rest, prefix.clone(), imports);
            rest = &rest[rest.find([',', '}']).unwrap()..];
            rest = rest.trim_start_matches(',').trim_start();
            if let Some(rest) = rest.strip_prefix('}') {
                return rest;
            }
        }
    }
    let rest = text.trim_start_matches(is_identifier_char);
    match &text[..text.len() - rest.len()] {
        "crate" => prefix.clear(),
        "super" => prefix.truncate(prefix.len().saturating_sub(1)),
        "self" | "" => {}
        segment => prefix.push(segment.to_owned()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return parse_use_tree(rest, prefix, imports);
    }
    imports.push(prefix);
    rest
}

/// Collects the `use` declarations, and the paths in expressions and types that start with `crate` or `super`.
fn parse_module(source: &str, module_path: &ItemPath) -> Module {
    let source = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let mut code = String::new();
    let mut is_in_inline_module = false;
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if !line.is_empty() && !line.starts_with(' ') {
            is_in_inline_module = line.ends_with('{') && line.split(' ').any(|word| word == "mod");
        }
        // In an inline module, `super` is the file itself.
        code += &line.replacen("super::", "self::", usize::from(is_in_inline_module));
        code.push('\n');
    }
    // A `$crate` path is a dependency of the macro's caller, not of the file that defines the macro.
    let code = code.replace("$crate", "macro_crate");
    let mut imports = Vec::new();
    let mut rest = code.as_str();
    while let Some(index) = rest.find(is_identifier_char) {
        rest = &rest[index..];
        rest = if let Some(tree) = rest.strip_prefix("use ") {
            parse_use_tree(tree, module_path.clone(), &mut imports)
        } else if rest.starts_with("crate::") || rest.starts_with("super::") {
            parse_use_tree(rest, module_path.clone(), &mut imports)
        } else {
            rest.trim_start_matches(is_identifier_char)
        };
    }
    Module { code, imports }
}

fn read_modules() -> BTreeMap<ItemPath, Module> {
    let mut modules = BTreeMap::new();
    let mut pending_directories = vec![(Path::new(PROJECT_DIRECTORY).join("src"), ItemPath::new())];
    while let Some((directory, parent_path)) = pending_directories.pop() {
        for entry in fs::read_dir(directory).unwrap() {
            let file_path = entry.unwrap().path();
            let mut module_path = parent_path.clone();
            if !file_path.ends_with("mod.rs") && !file_path.ends_with("lib.rs") {
                module_path.push(file_path.file_stem().unwrap().to_str().unwrap().to_owned());
            }
            if file_path.is_dir() {
                pending_directories.push((file_path, module_path));
            } else if file_path.extension().is_some_and(|extension| extension == "rs") {
                let module = parse_module(&fs::read_to_string(file_path).unwrap(), &module_path);
                modules.insert(module_path, module);
            }
        }
    }
    modules
}

/// Returns the module that defines `import`, following re-exports.
fn resolve_import<'a>(modules: &'a BTreeMap<ItemPath, Module>, import: &[String]) -> &'a ItemPath {
    let (path, module) = (0..=import.len()).rev().find_map(|length| modules.get_key_value(&import[..length])).unwrap();
    let reexport = import.get(path.len()).and_then(|name| {
        module.imports.iter().find(|candidate| candidate.last() == Some(name) && candidate.len() > path.len() + 1)
    });
    match reexport {
        Some(reexport) if reexport != import => resolve_import(modules, reexport),
        _ => path,
    }
}

/// Returns the name of the child module of `parent` that contains `path`.
fn get_child_name<'a>(path: &'a [String], parent: &[&str]) -> Option<&'a str> {
    path.get(parent.len()).filter(|_| path[..parent.len()] == *parent).map(String::as_str)
}

/// Asserts `is_allowed(importer, imported)` for each import between two different child modules of `parent`.
fn assert_sibling_imports(parent: &[&str], is_allowed: impl Fn(&str, &str) -> bool) {
    let modules = read_modules();
    let mut violations = Vec::new();
    for (path, module) in &modules {
        for import in &module.imports {
            if let Some(importer) = get_child_name(path, parent)
                && let Some(imported) = get_child_name(resolve_import(&modules, import), parent)
                && importer != imported
                && !is_allowed(importer, imported)
            {
                violations.push(format!("{} imports {}", path.join("::"), import.join("::")));
            }
        }
    }
    assert!(violations.is_empty(), "forbidden imports: {violations:#?}");
}

/// Asserts the order given by the numbered list in the module documentation of `root_file`.
fn assert_module_order(root_file: &str, parent: &[&str]) {
    let source = read_project_file(root_file);
    let order: Vec<_> = source.lines().filter_map(|line| Some(line.split_once(". [`")?.1.split_once('`')?.0)).collect();
    let get_index = |name: &str| {
        order.iter().position(|entry| *entry == name).unwrap_or_else(|| panic!("{root_file} does not list `{name}`"))
    };
    assert_sibling_imports(parent, |importer, imported| get_index(imported) < get_index(importer));
}

#[test]
fn top_level_modules_import_only_earlier_modules() {
    assert_module_order("src/lib.rs", &[]);
}

#[test]
fn reel_slots_modules_import_only_earlier_modules() {
    assert_module_order("src/games/reel_slots/mod.rs", &["games", "reel_slots"]);
}

#[test]
fn games_do_not_import_other_games() {
    assert_sibling_imports(&["games"], |_, _| false);
}

#[test]
fn games_do_not_access_the_ledger_field() {
    for (path, module) in read_modules().iter().filter(|(path, _)| get_child_name(path, &["games"]).is_some()) {
        assert!(!module.code.contains(".ledger"), "{} accesses `.ledger` instead of a service", path.join("::"));
    }
}

#[test]
fn files_have_no_import_cycles() {
    let modules = read_modules();
    let mut graph = BTreeMap::new();
    for (path, module) in &modules {
        let targets = module.imports.iter().map(|import| resolve_import(&modules, import));
        graph.insert(path, targets.filter(|target| *target != path).collect::<BTreeSet<_>>());
    }
    let mut cyclic_modules = Vec::new();
    for (path, targets) in &graph {
        let mut visited = BTreeSet::new();
        let mut pending = Vec::from_iter(targets);
        while let Some(target) = pending.pop() {
            if visited.insert(target) {
                pending.extend(&graph[target]);
            }
        }
        if visited.contains(path) {
            cyclic_modules.push(path.join("::"));
        }
    }
    assert!(cyclic_modules.is_empty(), "modules in an import cycle: {cyclic_modules:#?}");
}

#[test]
fn lua_types_declare_every_event_and_effect() {
    let source = read_project_file("lua/types.lua");
    for name in Event::VARIANTS.iter().chain(Effect::VARIANTS) {
        let declaration = format!("---@field kind \"{name}\"");
        assert!(source.contains(&declaration), "lua/types.lua has no line `{declaration}`");
    }
}
