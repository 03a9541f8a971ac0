//! Invalid files and flags produce an error that names the cause, and no file is overwritten without `--force`.

use crate::harness::TestDirectory;

#[test]
fn invalid_argument_error_names_the_cause() {
    let directory = TestDirectory::new();
    let cases = [
        ("eval golden7s.toml --stops 1,2", "needs 3 stops"),
        ("eval golden7s.toml --stops 1,2,17", "reel 3 has the stops 1 to 16"),
        ("eval golden7s.toml --stops -1,2,3", "reel 1"),
        ("eval golden7s.toml --stops 1,two,3", "one number for each reel"),
        ("par golden7s.toml --lines 10", "from 1 to 9"),
        ("par golden7s.toml --bet 0", "at least 1"),
        ("par golden7s.toml --bet -5", "--bet"),
        ("par golden7s.toml --bet 18446744073709551615", "could pass the limit"),
        ("par golden7s.toml --lines 1 --html nowhere/par.html", "cannot write nowhere/par.html"),
        ("simulate golden7s.toml --spins 0", "from 1 to"),
        ("simulate golden7s.toml --spins 1.000", "whole number"),
        ("tune golden7s.toml --rtp 0.95", "write 95"),
        ("tune golden7s.toml --rtp nan", "give a percentage"),
        ("tune golden7s.toml --rtp 95 --hit 101", "up to 100"),
        ("tune golden7s.toml --rtp 2 -o out.toml", "out of reach"),
        ("preview golden7s.toml -o out.jpg", "must end in .png"),
        ("new Lucky-Stars", "only a-z, 0-9 and _"),
        ("new golden7s", "used by Minislots"),
        ("new voucher", "used by Minislots"),
        ("art .", "machine.toml: cannot read"),
    ];
    cases.iter().for_each(|(arguments, cause)| directory.assert_fails(arguments, cause));
    assert!(!directory.get_path("out.toml").exists() && !directory.get_path("voucher").exists());
}

#[test]
fn invalid_file_error_names_the_path_and_line() {
    let directory = TestDirectory::new();
    directory.write_file("bad.toml", "name = 'bad'\nsymbols = ['a']\nlines = [[0, 5, 0]]\nrunz = 1\nruns.a.3 = 1");
    directory.write_file("latin.toml", b"name = 'caf\xe9'");
    for command in ["check", "par", "simulate", "eval --stops 1,1,1", "tune --rtp 95", "preview -o out.png", "art"] {
        directory.assert_fails(&format!("{command} bad.toml"), "bad.toml has 2 faults:\n  line 3: lines[1][2]");
        directory.assert_fails(&format!("{command} missing.toml"), "missing.toml: cannot read");
        directory.assert_fails(&format!("{command} latin.toml"), "not UTF-8");
    }
}

#[test]
fn existing_file_is_overwritten_only_with_force() {
    let directory = TestDirectory::new();
    for command in
        ["par crazy_monkey.toml --html", "tune golden7s.toml --rtp 90 -o", "preview golden7s.toml --scale 8 -o"]
    {
        directory.write_file("existing", "original contents");
        directory.assert_fails(&format!("{command} existing"), "--force");
        assert_eq!(directory.read_file("existing"), "original contents");
        directory.run_ok(&format!("{command} existing --force"));
        assert!(directory.get_path("existing").metadata().unwrap().len() > 1000);
    }
    directory.assert_fails("new existing", "exists");
}
