//! Large machines for the benchmark, generated from a fixed seed.

use itertools::{Itertools, iproduct};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy)]
enum PaytableKind {
    Runs,
    /// The same runs written as `matches`, plus runs of `groups` mixed symbol groups. `both_ways` adds their mirror
    /// images.
    ExplicitMatches {
        groups: usize,
        both_ways: bool,
    },
    /// Runs, plus this number of random matches.
    RandomMatches(usize),
}

/// The parameters of a generated machine.
#[derive(Clone, Copy)]
pub struct MachineSpec {
    pub name: &'static str,
    reels: usize,
    rows: usize,
    stops: usize,
    lines: usize,
    stack_height: usize,
    wild_stack_height: usize,
    paytable: PaytableKind,
}

const BASE_SPEC: MachineSpec = MachineSpec {
    name: "plain",
    reels: 5,
    rows: 3,
    stops: 56,
    lines: 20,
    stack_height: 1,
    wild_stack_height: 1,
    paytable: PaytableKind::Runs,
};
pub const MACHINE_SPECS: [MachineSpec; 13] = [
    BASE_SPEC,
    MachineSpec { name: "plain_40_lines", rows: 4, lines: 40, ..BASE_SPEC },
    MachineSpec {
        name: "stacked_symbols",
        rows: 4,
        lines: 40,
        stack_height: 4,
        wild_stack_height: 4,
        stops: 60,
        ..BASE_SPEC
    },
    MachineSpec { name: "stacked_wilds", rows: 4, lines: 30, wild_stack_height: 4, stops: 60, ..BASE_SPEC },
    MachineSpec { name: "long_strips", stops: 1000, ..BASE_SPEC },
    MachineSpec {
        name: "many_matches",
        paytable: PaytableKind::ExplicitMatches { groups: 3, both_ways: false },
        ..BASE_SPEC
    },
    MachineSpec {
        name: "both_ways_unmixed",
        paytable: PaytableKind::ExplicitMatches { groups: 0, both_ways: true },
        ..BASE_SPEC
    },
    MachineSpec {
        name: "both_ways",
        paytable: PaytableKind::ExplicitMatches { groups: 3, both_ways: true },
        ..BASE_SPEC
    },
    MachineSpec { name: "unrelated_matches", paytable: PaytableKind::RandomMatches(200), ..BASE_SPEC },
    MachineSpec { name: "three_reels", reels: 3, rows: 4, stops: 800, ..BASE_SPEC },
    MachineSpec { name: "four_reels", reels: 4, stops: 150, ..BASE_SPEC },
    MachineSpec { name: "six_reels", reels: 6, stops: 32, lines: 25, ..BASE_SPEC },
    MachineSpec { name: "eight_reels", reels: 8, stops: 40, ..BASE_SPEC },
];

impl MachineSpec {
    pub fn to_toml(self) -> String {
        let mut rng = StdRng::seed_from_u64(1);
        let format_symbol = |index: usize| format!("s{}", index % 10);
        let generate_strip = |_| {
            let mut stacks = Vec::new();
            for _ in 0..self.stops.div_ceil(60) {
                stacks.extend([
                    vec!["wild".to_owned(); self.wild_stack_height],
                    vec!["wild".to_owned()],
                    vec!["scatter".to_owned()],
                ]);
            }
            let regular_stack_count = (self.stops - stacks.concat().len()).div_ceil(self.stack_height);
            stacks.extend((0..regular_stack_count).map(|index| vec![format_symbol(index); self.stack_height]));
            stacks.shuffle(&mut rng);
            stacks.concat()
        };
        let strips = (0..self.reels).map(generate_strip).collect_vec();
        let generate_line = || {
            let mut row = rng.random_range(-1..self.rows as i32 - 1);
            let mut next_row = |_| {
                row = (row + rng.random_range(-1..=1)).clamp(-1, self.rows as i32 - 2);
                row
            };
            (0..self.reels).map(&mut next_row).collect_vec()
        };
        let lines = std::iter::repeat_with(generate_line).unique().take(self.lines).collect_vec();
        let generate_match = |_| {
            let used_reel_count = rng.random_range(3..=self.reels);
            let mut generate_cell =
                |reel| match (reel < used_reel_count, rng.random_range(0..4), rng.random_range(0..10)) {
                    (false, ..) => "\"*\"".to_owned(),
                    (true, 0, first) => format!("{:?}", [format_symbol(first), format_symbol(first + 1)]),
                    (true, _, only) => format!("{:?}", format_symbol(only)),
                };
            format!(
                "[{}, {}]",
                5 * used_reel_count * used_reel_count,
                (0..self.reels).map(&mut generate_cell).join(", ")
            )
        };
        let get_payout = |index: usize, length: usize| 5 * (index + 2) * (length - 2).pow(2);
        let format_run = |index: usize| {
            let mut payouts = (3..=self.reels).map(|length| format!("{length} = {}", get_payout(index, length)));
            format!("{} = {{ {} }}", format_symbol(index), payouts.join(", "))
        };
        let format_explicit_matches = |groups: usize, both_ways: bool| {
            let groups = (0..groups).map(|group| (0, (3 * group..3 * group + 3).map(format_symbol).collect_vec()));
            let cells = (0..10).map(|index| (index + 1, vec![format_symbol(index)])).chain(groups);
            let rows =
                iproduct!(cells, 3..=self.reels, [false, both_ways]).map(|((index, cell), length, from_right)| {
                    let is_used = |reel: usize| if from_right { reel >= self.reels - length } else { reel < length };
                    let cells = (0..self.reels)
                        .map(|reel| if is_used(reel) { format!("{cell:?}") } else { "\"*\"".to_owned() });
                    format!("[{}, {}]", get_payout(index, length), cells.format(", "))
                });
            rows.unique().join(", ")
        };
        let (matches, runs) = match self.paytable {
            PaytableKind::Runs => (String::new(), 10),
            PaytableKind::ExplicitMatches { groups, both_ways } => (format_explicit_matches(groups, both_ways), 0),
            PaytableKind::RandomMatches(count) => ((0..count).map(generate_match).join(", "), 10),
        };
        let Self { name, rows, lines: line_count, .. } = self;
        format!(
            "name = {name:?}\nrows = {rows}\nreels = {strips:?}\nlines = {lines:?}\nlinebuttons = [1, 5, 10, {line_count}]\n\
             betbuttons = [1, 2, 5]\nscatter_pays = {{ 3 = 2, 4 = 20, 5 = 200 }}\nmatches = [{matches}]\n[runs]\n{}",
            (0..runs).map(format_run).join("\n")
        )
    }
}
