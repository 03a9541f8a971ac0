//! Formats a par sheet as tables, for both the terminal and the HTML report.

use itertools::Itertools;
use minislots::odds::{self, ParSheet, RtpShareKind, WinProbability};

use crate::format::{format_count, format_mg, format_odds, format_percent};
use crate::output::Table;

/// Each row is a label, a value and a note.
pub fn build_summary_table(par: &ParSheet) -> Table {
    let format_label = |field: &str, name: &str| {
        if par.simulated.contains(&field) { format!("{name} (simulated)") } else { name.to_owned() }
    };
    let sources = [
        ("paylines", Some(par.returns.lines)),
        ("scatters", Some(par.returns.scatter)),
        ("bonus", par.returns.bonus),
        ("pool", Some(par.returns.pool)),
    ];
    let mut sources = sources
        .iter()
        .filter(|(_, rtp)| *rtp != Some(0.0))
        .map(|(name, rtp)| format!("{name} {}", format_percent(*rtp, 2)));
    let (mut hit_note, mut std_dev_note) = (format_odds(par.hit_frequency), "total bets".to_owned());
    if let Some(round) = par.with_bonus.filter(|_| par.bonus_chance > 0.0) {
        let qualifier = if par.simulated.contains(&"with_bonus") { "about " } else { "" };
        hit_note += &format!("; {qualifier}{} with the bonus", format_percent(round.hit_frequency, 2));
        std_dev_note += &format!("; {qualifier}{:.3} with the bonus", round.std_dev);
    }
    let max_win_note = par.max_win_chance.map_or("too rare to be seen in the simulation".to_owned(), format_odds);
    let mut rows = vec![
        vec!["RTP".to_owned(), format_percent(par.rtp, 4), sources.join(", ")],
        vec![format_label("hit_frequency", "Hit frequency"), format_percent(par.hit_frequency, 4), hit_note],
        vec![format_label("std_dev", "Standard deviation"), format!("{:.4}", par.std_dev), std_dev_note],
        vec![format_label("max_win", "Best win"), format_mg(par.max_win), max_win_note],
    ];
    if par.bonus_chance > 0.0 {
        let name = par.pays.iter().find(|share| share.kind == RtpShareKind::Bonus).map(|share| share.name.clone());
        rows.push(vec!["Bonus round".to_owned(), format_odds(par.bonus_chance), name.unwrap_or_default()]);
    }
    Table { headings: &[], left_aligned_columns: 3, rows }
}

/// States which statistics are exact, and which include the bonus round.
pub fn describe_method(par: &ParSheet) -> String {
    let method = match par.simulated_spins {
        0 => "All these figures are exact.".to_owned(),
        spins => format!(
            "RTP is exact. This machine has too many states to count, so its spread of wins is simulated, from {} spins.",
            format_count(spins as f64)
        ),
    };
    let has_bonus_or_pool = par.bonus_chance > 0.0 || par.returns.pool > 0.0;
    let bonus =
        "\nRTP includes the bonus round and the pool; the rest are of paylines and scatters alone, unless they say so.";
    method + if has_bonus_or_pool { bonus } else { "" }
}

pub fn build_paytable(par: &ParSheet) -> Table {
    let format_row = |share: &odds::RtpShare| {
        let unit = if matches!(share.kind, RtpShareKind::Line | RtpShareKind::Pool) { "paylines" } else { "spins" };
        let chance =
            if share.chance > 0.0 { format!("{} {unit}", format_odds(share.chance)) } else { format_odds(0.0) };
        vec![share.name.clone(), share.pay.map(format_mg).unwrap_or_default(), chance, format_percent(share.rtp, 3)]
    };
    Table {
        headings: &["Pay", "Wins", "Odds", "RTP"],
        left_aligned_columns: 1,
        rows: sort_by_rtp(par).map(format_row).collect(),
    }
}

/// Returns `par.pays` by descending RTP contribution, with unknown contributions first.
pub fn sort_by_rtp(par: &ParSheet) -> impl Iterator<Item = &odds::RtpShare> {
    par.pays.iter().sorted_by(|a, b| b.rtp.unwrap_or(f64::MAX).total_cmp(&a.rtp.unwrap_or(f64::MAX)))
}

/// One bucket of the win distribution.
pub struct WinRange {
    /// The lower bound in total bets: `0`, `<1`, `1+`, `2+`, `5+`...
    pub label: String,
    amounts: String,
    pub chance: f64,
    pub rtp: f64,
}

pub fn group_wins_by_range(par: &ParSheet) -> Vec<WinRange> {
    let lower_bounds = (0..15).flat_map(|power| [1, 2, 5].map(|factor| factor * 10u64.pow(power))).collect_vec();
    let get_label = |win: &WinProbability| match lower_bounds.iter().rfind(|bound| win.win / par.total_bet >= **bound) {
        Some(bound) => format!("{}+", format_count(*bound as f64)),
        None => if win.win == 0 { "0" } else { "<1" }.to_owned(),
    };
    let build_range = |(label, wins): (String, Vec<&WinProbability>)| WinRange {
        label,
        amounts: [wins[0].win, wins[wins.len() - 1].win]
            .into_iter()
            .dedup()
            .map(|win| format_count(win as f64))
            .join(" to "),
        chance: wins.iter().map(|win| win.chance).sum(),
        rtp: wins.iter().map(|win| win.chance * win.win as f64 / par.total_bet as f64).sum(),
    };
    let groups = par.distribution.iter().chunk_by(|win| get_label(win));
    groups.into_iter().map(|(label, wins)| build_range((label, wins.collect()))).collect()
}

pub fn build_win_range_table(par: &ParSheet) -> Table {
    let format_row = |range: WinRange| {
        vec![
            range.label,
            range.amounts,
            format_percent(range.chance, 4),
            format_odds(range.chance),
            format_percent(range.rtp, 3),
        ]
    };
    let rows = group_wins_by_range(par).into_iter().map(format_row).collect();
    Table { headings: &["Win, in total bets", "Mg", "Chance", "Odds", "RTP"], left_aligned_columns: 1, rows }
}

pub fn build_distribution_table(par: &ParSheet) -> Table {
    let format_row = |win: &WinProbability| {
        let rtp = win.chance * win.win as f64 / par.total_bet as f64;
        vec![format_mg(win.win), format_percent(win.chance, 6), format_odds(win.chance), format_percent(rtp, 4)]
    };
    Table {
        headings: &["Win", "Chance", "Odds", "RTP"],
        left_aligned_columns: 0,
        rows: par.distribution.iter().map(format_row).collect(),
    }
}

pub fn build_wager_table(par: &ParSheet) -> Table {
    let format_row = |choice: &odds::WagerSummary| {
        let or_dash = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
        vec![
            choice.lines.to_string(),
            choice.bet.to_string(),
            format_percent(choice.rtp, 2),
            or_dash(choice.hit_frequency.map(|frequency| format_percent(frequency, 2))),
            or_dash(choice.std_dev.map(|std_dev| format!("{std_dev:.2}"))),
            or_dash(choice.max_win.map(format_mg)),
            if choice.playable { "yes" } else { "switched off" }.to_owned(),
        ]
    };
    let headings = &["Paylines", "Bet", "RTP", "Hit frequency", "Std dev", "Best win", "Playable"];
    Table { headings, left_aligned_columns: 0, rows: par.choices.iter().map(format_row).collect() }
}
