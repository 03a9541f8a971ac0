//! `eval`, `par`, `simulate`, `tune` and `check`.

use minislots::games::reel_slots::mechanics::SlotMachine;
use serde_json::json;

use crate::harness::TestDirectory;

#[test]
fn eval_uses_the_given_stops_paylines_and_bet() {
    let directory = TestDirectory::new();
    let spin = directory.run_json("eval golden7s.toml --stops 5,5,5 --lines 1 --bet 3");
    assert_eq!((&spin["total"], &spin["window"][1]), (&json!(3 * 777), &json!(["jackpot", "jackpot", "jackpot"])));
    assert_eq!(directory.run_json("eval golden7s.toml --stops 5,5.5,5")["total"], 0);
    assert!(directory.run_ok("eval golden7s.toml --stops 5,5,5 --lines 1").contains("Payline 1 pays 777 Mg"));
}

#[test]
fn par_matches_the_library_and_defaults_to_all_paylines_at_the_minimum_bet() {
    let directory = TestDirectory::new();
    let game = SlotMachine::from_toml(&directory.read_file("golden7s_deluxe.toml")).unwrap();
    let par_sheet =
        minislots::games::reel_slots::odds::compute_par_sheet(&game, game.create_wager(Some(15), Some(1)).unwrap());
    assert_eq!(
        directory.run_ok("par golden7s_deluxe.toml --json").trim(),
        serde_json::to_string_pretty(&par_sheet).unwrap()
    );
    let text = directory.run_ok("par crazy_monkey.toml --bet 5");
    assert!(text.contains("96.9962%") && text.contains("1 in 33,554,432"), "{text}");
}

#[test]
fn html_report_is_self_contained_and_escapes_definition_text() {
    let directory = TestDirectory::new();
    directory.replace_in_file("golden7s.toml", "Golden 7's", "<script>alert(1)</script>");
    directory.replace_in_file("golden7s.toml", "\"melon\"", "\"<img src=x>\"");
    directory.run_ok("par golden7s.toml --html par.html");
    let page = directory.read_file("par.html");
    assert!(page.contains("&lt;script&gt;alert") && page.contains("3 x &lt;img"));
    assert!(!["<script", "<img", "<link", "url(", "NaN"].iter().any(|forbidden| page.contains(forbidden)));
    assert_eq!(page.matches("<svg").count(), 4);
}

#[test]
fn html_report_has_no_nan_for_a_zero_variance_machine() {
    let directory = TestDirectory::new();
    for pay in [0, 1] {
        directory
            .write_file("flat.toml", format!("name = 'flat'\nsymbols = ['a']\nlines = [[0, 0, 0]]\nruns.a.3 = {pay}"));
        assert_eq!(directory.run_json("par flat.toml --html flat.html --force")["rtp"], f64::from(pay));
        assert!(!directory.read_file("flat.html").contains("NaN"));
    }
}

#[test]
fn simulate_is_deterministic_and_reports_the_exact_rtp() {
    let directory = TestDirectory::new();
    let simulation = directory.run_json("simulate golden7s.toml --spins 100,000 --seed 7");
    assert_eq!(simulation, directory.run_json("simulate golden7s.toml --spins 1e5 --seed 7"));
    assert_eq!(simulation["exact_rtp"], directory.run_json("par golden7s.toml")["rtp"]);
    assert!((simulation["rtp"].as_f64().unwrap() - simulation["exact_rtp"].as_f64().unwrap()).abs() < 0.06);
    assert!(directory.run_ok("simulate golden7s.toml --spins 1").contains("95% interval"));
}

#[test]
fn check_fails_on_excessive_rtp_until_the_machine_is_tuned() {
    let directory = TestDirectory::new();
    directory.replace_in_file("golden7s.toml", "[777,", "[7777,");
    directory.assert_fails("check golden7s.toml", "9 paylines at bet 25: 246.");
    let report: serde_json::Value =
        serde_json::from_slice(&directory.run_command("check golden7s.toml --json").stdout).unwrap();
    assert_eq!((&report["sound"], &report["choices"][0]["playable"]), (&json!(false), &json!(false)));

    assert!(directory.run_ok("tune golden7s.toml --rtp 95% --hit 35 -o tuned.toml").contains("3 x jackpot"));
    let par_sheet = directory.run_json("par tuned.toml");
    assert!((par_sheet["rtp"].as_f64().unwrap() - 0.95).abs() <= 0.001);
    assert!((par_sheet["hit_frequency"].as_f64().unwrap() - 0.35).abs() <= 0.01);
    assert_eq!(directory.run_json("check tuned.toml")["sound"], true);
}
