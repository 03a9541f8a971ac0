//! Definitions that are valid but probably mistaken: `check` warns, and `par` reports the RTP that players get.

use serde_json::json;

use crate::harness::TestDirectory;

/// Asserts that `check` succeeds, and that stderr and the JSON `warnings` agree. Returns the warnings.
#[track_caller]
fn get_warnings(directory: &TestDirectory, file: &str) -> Vec<String> {
    let report = directory.run_json(&format!("check {file}"));
    assert_eq!(report["sound"], true);
    let warnings: Vec<String> = serde_json::from_value(report["warnings"].clone()).unwrap();
    let output = directory.run_command(&format!("check {file}"));
    let expected_stderr: String = warnings.iter().map(|warning| format!("warning: {file}: {warning}\n")).collect();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected_stderr);
    warnings
}

fn get_rtp(directory: &TestDirectory, file: &str) -> f64 {
    directory.run_json(&format!("par {file}"))["rtp"].as_f64().unwrap()
}

#[test]
fn special_symbol_name_in_another_case_is_a_plain_symbol_and_gets_a_warning() {
    let directory = TestDirectory::new();
    let cases = [
        ("Wild", "wild", ""),
        ("Scatter", "scatter", "scatter_pays.3 = 2"),
        // A callback bonus, because a `[bonus]` table without a `bonus` symbol is a fault.
        ("BONUS", "bonus", "min_bonus = 3\nbonus_mean = 2"),
    ];
    for (miscased_name, special_name, feature_toml) in cases {
        for (file, symbol) in [("miscased", miscased_name), ("plain", "plum"), ("special", special_name)] {
            let strip = format!("symbols = ['bell', 'lemon', '{symbol}', 'lemon']");
            let source = format!("name = 'trial'\n{strip}\nlines = [[0, 0, 0]]\nruns.bell.3 = 8\n{feature_toml}");
            directory.write_file(file, source);
        }
        let is_name_warning = |warning: &String| warning.contains("is a plain symbol");
        let name_warnings: Vec<_> = get_warnings(&directory, "miscased").into_iter().filter(is_name_warning).collect();
        let [warning] = &name_warnings[..] else {
            panic!("expected one warning for {miscased_name}: {name_warnings:?}")
        };
        assert!(warning.contains(&format!("{miscased_name:?}")) && warning.contains(&format!("{special_name:?}")));
        assert!(!get_warnings(&directory, "plain").iter().any(is_name_warning));

        // Three bells have a probability of 1/64 and pay 8.
        assert_eq!([get_rtp(&directory, "miscased"), get_rtp(&directory, "plain")], [0.125; 2], "{miscased_name}");
        assert!(get_rtp(&directory, "special") > 0.125, "{special_name} must raise the RTP");
    }
}

#[test]
fn progressive_symbol_missing_from_one_reel_adds_no_rtp_and_gets_a_warning() {
    let directory = TestDirectory::new();
    let progressive_toml = "[progressive]\npool = 'main'\npercent = 5\nsymbol = 'crown'";
    for (file, middle_symbol, extra_toml) in
        [("unwinnable", "plum", progressive_toml), ("no_pool", "plum", ""), ("winnable", "crown", progressive_toml)]
    {
        let reels = format!("reels = [['bell', 'crown'], ['bell', '{middle_symbol}'], ['bell', 'crown']]");
        let source = format!("name = 'trial'\n{reels}\nlines = [[0, 0, 0]]\nruns.bell.3 = 4\n{extra_toml}");
        directory.write_file(file, source);
    }

    // Three bells have a probability of 1/8 and pay 4.
    assert_eq!([get_rtp(&directory, "unwinnable"), get_rtp(&directory, "no_pool")], [0.5; 2]);
    assert_eq!(directory.run_json("par unwinnable")["returns"]["pool"], json!(0.0));
    let warnings = get_warnings(&directory, "unwinnable");
    let [warning] = &warnings[..] else { panic!("expected one warning: {warnings:?}") };
    assert!(["progressive", "reel 2", "can never be won"].iter().all(|text| warning.contains(text)), "{warning}");

    assert!((get_rtp(&directory, "winnable") - 0.55).abs() < 1e-12);
    assert!(get_warnings(&directory, "winnable").is_empty());
}

#[test]
fn check_warns_about_unreachable_payouts() {
    let directory = TestDirectory::new();
    let unreachable_payouts = "scatter_pays.3 = 2\nruns_at_bet.5.a.3 = 9";
    directory.write_file(
        "unreachable.toml",
        format!("name = 'unreachable'\nsymbols = ['a', 'Scatter']\nlines = [[0, 0, 0]]\n{unreachable_payouts}"),
    );
    let output = directory.run_command("check unreachable.toml");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && stderr.contains("called \"scatter\"") && stderr.contains("not offer 5"),
        "{stderr}"
    );
    assert_eq!(directory.run_command("check crazy_monkey.toml").stderr, b"");
}
