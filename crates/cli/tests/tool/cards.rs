//! `par`, `check` and `simulate` on a card game's file.

use crate::harness::TestDirectory;

#[test]
fn card_games_are_analyzed_and_other_commands_reject_them() {
    let directory = TestDirectory::new();
    directory.write_file("single.toml", "game = 'blackjack'\ndecks = 1");
    let par = directory.run_json("par single.toml --bet 5");
    assert!(par["rtp"].as_f64().unwrap() > 1.0 && par["playable"] == false && par["max_win"] == 80.0, "{par}");
    let simulation = directory.run_json("simulate single.toml --spins 1000");
    assert_eq!((&simulation["exact_rtp"], simulation["spins"].as_u64()), (&par["rtp"], Some(1000)));
    directory.assert_fails("check single.toml", "above 100%");
    directory.assert_fails("par single.toml --lines 2", "--lines is for slot machines");
    directory.assert_fails("par single.toml --bet 0", "bet must be from 1");
    directory.assert_fails("eval single.toml --stops 1,1,1", "defines a card game");
    directory.write_file("invalid.toml", "game = 'blackjack'\ndecks = 9");
    directory.assert_fails("check invalid.toml", "line 2: decks");
}
