//! The commands and definitions in the docs work as written.

use std::fs;

use crate::harness::{TestDirectory, get_repository_root};

/// Returns the contents of each fenced `language` block in `docs/<page>`.
pub fn read_code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(get_repository_root().join("docs").join(page)).unwrap();
    text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

fn run_documented_commands(page: &str) -> (TestDirectory, String) {
    let (directory, script) = (TestDirectory::new(), read_code_blocks(page, "sh").concat());
    let commands = script.lines().filter_map(|line| line.split('#').next()?.strip_prefix("minislots "));
    let stdout: Vec<_> = commands.map(|arguments| directory.run_ok(arguments)).collect();
    assert!(stdout.len() >= 5);
    (directory, stdout.concat())
}

#[test]
fn tutorial_produces_a_valid_machine_and_the_documented_output() {
    let (directory, stdout) = run_documented_commands("machines.md");
    assert_eq!(directory.run_json("check lucky_stars")["sound"], true);
    for line in read_code_blocks("machines.md", "text").concat().lines() {
        assert!(stdout.contains(line), "the tool does not print: {line}");
    }
}

#[test]
fn documented_minimal_definition_is_valid() {
    let directory = TestDirectory::new();
    directory.write_file("minimal.toml", &read_code_blocks("machines.md", "toml")[0]);
    directory.run_ok("check minimal.toml");
}

#[test]
fn tool_examples_succeed_and_every_json_key_is_documented() {
    let (directory, _) = run_documented_commands("tool.md");
    let page = fs::read_to_string(get_repository_root().join("docs/tool.md")).unwrap();
    for command in ["par", "check", "eval --stops 1,1,1", "simulate --spins 1", "tune --rtp 95"] {
        for field in directory.run_json(&format!("{command} golden7s.toml")).as_object().unwrap().keys() {
            assert!(page.contains(&format!("`{field}`")), "{command}: {field}");
        }
    }
}
