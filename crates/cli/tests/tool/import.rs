//! `import`.

use itertools::Itertools;
use minislots::games::reel_slots::definition::MachineDefinition;

use crate::harness::TestDirectory;
use crate::manual::read_code_blocks;

const REELS: &str = "bell,7,plum\nplum,bell,7\n7,wild,bell\nscatter,plum,plum\nplum,scatter,\nbell,,\n";
const PAYTABLE: &str = "symbol,2,3\n7,8,1000\nbell,5,20\nplum,,6\nscatter,2,9\n";
const COMMAND: &str = "import reels.csv pays.csv";

fn create_files(reels: impl AsRef<[u8]>, paytable: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("reels.csv", reels);
    directory.write_file("pays.csv", paytable);
    directory
}

#[track_caller]
fn import_table(reels: impl AsRef<[u8]>, paytable: &str, options: &str) -> toml::Table {
    create_files(reels, paytable).run_ok(&format!("{COMMAND} {options}")).parse().unwrap()
}

fn number_rows(text: &str) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{number},{line}\n")).collect()
}

#[test]
fn strips_and_pays_are_imported_as_written() {
    let expected: toml::Table = toml::toml! {
        reels = [
            ["bell", "plum", "7", "scatter", "plum", "bell"],
            ["7", "bell", "wild", "plum", "scatter"],
            ["plum", "7", "bell", "plum"],
        ]
        lines = [[0, 0, 0], [-1, -1, -1], [1, 1, 1], [-1, 0, 1], [1, 0, -1]]
        scatter_pays = { "2" = 2, "3" = 9 }
        runs = { "7" = { "2" = 8, "3" = 1000 }, bell = { "2" = 5, "3" = 20 }, plum = { "3" = 6 } }
    };
    let machine = import_table(REELS, PAYTABLE, "");
    expected.iter().for_each(|(field, value)| assert_eq!(&machine[field], value, "{field}"));
}

#[test]
fn every_form_of_the_reel_strips_gives_the_same_machine() {
    let expected = import_table(REELS, PAYTABLE, "");
    let reversed_columns = REELS.lines().map(|line| line.rsplit(',').join(",")).join("\n");
    for reels in [
        format!("\u{feff}{}", REELS.replace(',', ";").replace('\n', "\r\n")),
        REELS.replace(',', "\t").replace('\n', "\r").to_uppercase(),
        format!("sep=,\nFruit\n\n{}", REELS.replace('\n', "\n,,\n").replace(',', ", ")),
        format!("Fruit, version 2;;\nWalze 1;Walze 2;Walze 3\n{}", REELS.replace(',', ";")),
        format!("Stop,Reel 1,Reel 2,Reel 3\n{}Total,6,5,4", number_rows(REELS)),
        format!("Reel 3,Reel 2,Reel 1\n{reversed_columns}"),
        format!("0,1,2\n{}", REELS.replace('7', "7.0")),
        number_rows(REELS),
        REELS.replace("wild", "W").replace("scatter", "S"),
        "Reel 1,bell,plum,7,scatter,plum,bell\nReel 2,7,bell,wild,plum,scatter\nReel 3,plum,7,bell,plum".to_owned(),
    ] {
        assert_eq!(import_table(&reels, PAYTABLE, ""), expected, "{reels}");
    }
    let utf16 = format!("\u{feff}{REELS}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert_eq!(import_table(utf16, PAYTABLE, ""), expected);
    assert_eq!(import_table(format!("Left,Middle,Right\n{REELS}"), PAYTABLE, "--header-row 1"), expected);
    assert_eq!(import_table(REELS.replace("wild", "Joker"), PAYTABLE, "--wild JOKER"), expected);
}

#[test]
fn every_form_of_the_paytable_gives_the_same_machine() {
    let expected = import_table(REELS, PAYTABLE, "");
    for paytable in [
        "Pays\n\nSymbol;3 of a kind;2 of a kind;Remarks\n7;1.000,00;8;top\nBELL;x20;5\nPlum;6,0;-\nScatter;9;2\nTotal;1035;15",
        "7,8,\"1,000\"\nbell,5,20\nplum,0,6\nscatter,2,9",
        "7,1.00E+03,8\nbell,20,5\nplum,6\nscatter,9,2",
        "Count,7,Bell,Plum,Scatter\n2,8,5,,2\n3,1000,20,6,9",
        "Pay,Symbol,Count\n8,7,2\n1000,7,3\n5,bell,2\n20,bell,3\n6,plum,3\n2,scatter,2\n9,scatter,3",
        "2,7,8\n3,7,1000\n2,bell,5\n3,bell,20\n3,plum,6\n2,scatter,2\n3,scatter,9",
    ] {
        assert_eq!(import_table(REELS, paytable, ""), expected, "{paytable}");
    }
}

#[test]
fn first_stops_that_resemble_a_header_are_kept() {
    let machine = import_table("L1,L2,L3\nL2,L3,L1\nL3,L1,L2", "3,L1,0.5\n3,L2,0.25", "--pay-scale 20");
    assert_eq!(machine["reels"][0], vec!["l1", "l2", "l3"].into());
    assert_eq!(machine["runs"]["l2"]["3"], 5.into());
}

#[test]
fn combinations_become_matches() {
    let paytable = "Reel 1,Reel 2,Reel 3,Pay\n7,7,7,100\nbell,bell,bell,20\nplum,bell/7,any,2";
    let expected =
        toml::toml! { matches = [[100, "7", "7", "7"], [20, "bell", "bell", "bell"], [2, "plum", ["bell", "7"], "*"]] };
    assert_eq!(import_table(REELS, paytable, "")["matches"], expected["matches"]);
}

#[test]
fn paylines_may_number_the_top_row_from_any_base() {
    let (directory, command) = (create_files(REELS, PAYTABLE), format!("{COMMAND} --paylines lines.csv"));
    for paylines in ["Line,1,2,3\n1,1,1,1\n2,0,1,2", "2;2;2\n1;2;3", "Reel 1,Reel 2,Reel 3\n0,0,0\n-1,0,1"] {
        directory.write_file("lines.csv", paylines);
        let machine = MachineDefinition::from_toml(&directory.run_ok(&command)).unwrap();
        assert_eq!(machine.paylines, [[1, 1, 1], [0, 1, 2]], "{paylines}");
    }
    directory.write_file("lines.csv", "1,1,1");
    directory.assert_fails(&command, "give --top-row");
    directory.write_file("lines.csv", "0,0,0\n0,1,3");
    directory.assert_fails(&command, "row 2, column 3 (\"3\"): is outside the 3 rows");
}

#[test]
fn ambiguous_or_oversized_reel_strips_are_rejected_with_the_row_and_column() {
    let many_symbols: String = (0..70).map(|index| format!("s{index},s0,s0\n")).collect();
    for (reels, cause) in [
        (format!("\n\n{}", REELS.replace("plum,bell", "plum,")), "row 4, column 2: the cell is empty"),
        (format!("Left,Middle,Right\n{REELS}"), "row 1, column 1 (\"left\"): this row may be a header"),
        (format!("{REELS}\nExported on Monday"), "row 8, column 1 (\"exported on monday\"): may be a stop or a footer"),
        (REELS.replace("bell,,", "bell,-,"), "row 6, column 2 (\"-\"): may be a blank stop"),
        (REELS.replace("wild", "#N/A"), "row 3, column 2 (\"#n/a\"): is a spreadsheet error"),
        (format!("Reel 1,Reel 2,Reel 4\n{REELS}"), "row 1, column 3 (\"reel 4\"): expected reel 3"),
        (format!("Reel 1,Reel 2,Reel 3,Weight\n{REELS}"), "row 1, column 4 (\"weight\")"),
        ("7,bell,7,ok\nbell,7,bell,ok".to_owned(), "row 1, column 4 (\"ok\"): the column shares no symbol"),
        ("7,7,7\n".repeat(1001), "row 1001, column 1 (\"7\"): exceeds the limit of 1000 stops"),
        ("7,7,7,7,7,7,7,7,7\n".repeat(20), "row 1, column 9 (\"7\"): found 9 reels"),
        (format!("Reel 1,Reel 2,Reel 3\n{many_symbols}"), "row 66, column 1 (\"s64\"): exceeds the limit of 64"),
        ("7,7,7\n".repeat(400_000), "larger than the limit of 2 MB"),
    ] {
        create_files(reels, PAYTABLE).assert_fails(COMMAND, cause);
    }
}

#[test]
fn ambiguous_paytables_are_rejected_with_the_row_and_column() {
    for (paytable, cause) in [
        ("symbol;3\nbell;1.000", "row 2, column 2 (\"1.000\"): the separator may mark thousands"),
        ("symbol,3\nbell,1,000", "row 2, column 3 (\"000\"): the number is in a column without a heading"),
        ("symbol,3\nbell,-5", "row 2, column 2 (\"-5\"): expected a pay"),
        ("symbol,3\nbel,5\nplum,2", "row 2, column 1 (\"bel\"): the symbol is on no reel; did you mean \"bell\"?"),
        ("symbol,3\nbell,5\nBELL,6", "row 3, column 2 (\"6\"): is a second pay"),
        ("symbol,3,4\nbell,5,9", "row 2, column 3 (\"9\"): pays for 4"),
        ("bell,3,20\nplum,3,10", "row 1, column 2 (\"3\"): may be a count or a pay"),
        ("bell,5,20\nplum,10,4", "row 2, column 2 (\"10\"): the pays neither rise nor fall"),
    ] {
        create_files(REELS, paytable).assert_fails(COMMAND, cause);
    }
}

#[test]
fn legacy_encoding_needs_its_option() {
    let (reels, paytable) = (b"caf\xe9,7,7\n7,caf\xe9,caf\xe9", "\u{feff}symbol,3\nCAFE\u{301},5");
    create_files(reels, paytable).assert_fails(COMMAND, "--encoding windows-1252");
    assert_eq!(import_table(reels, paytable, "--encoding windows-1252")["runs"]["café"]["3"], 5.into());
}

#[test]
fn documented_example_creates_a_mod_and_prints_the_documented_output() {
    let files = read_code_blocks("importing.md", "csv");
    let directory = create_files(&files[0], "");
    directory.write_file("paytable.csv", &files[1]);
    let script = read_code_blocks("importing.md", "sh").concat();
    let stdout: String = script.lines().map(|line| directory.run_ok(line.trim_start_matches("minislots "))).collect();
    assert!(stdout.starts_with(&read_code_blocks("importing.md", "text")[0]), "{stdout}");
    assert!(directory.get_path("fruit_stand/textures/minislots_fruit_stand_symbol_cherry.png").is_file());
}
