//! The itemized wins of a spin. They are computed on demand, because drawing a round needs only the totals.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineWin {
    /// The 1-based payline number.
    pub line: usize,
    pub amount: u64,
    /// The 1-based numbers of the reels whose cells the win uses.
    pub reels: Vec<usize>,
}

/// What playback, the history screen and [`Evaluation`] show of a spin. Amounts include the spin's multiplier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpinDetails {
    pub line_wins: Vec<LineWin>,
    pub scatter_win: u64,
    /// The 1-based number of the first played payline that the jackpot symbol fills.
    pub jackpot_line: Option<usize>,
    /// The `(reel, row)` of the cells in each line win, scatter win, bonus trigger and jackpot. A cell can repeat.
    pub winning_cells: Vec<(usize, usize)>,
}

/// The result of `minislots eval` and `minislots.evaluate`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    /// The line and scatter wins, in Mg.
    pub total: u64,
    pub lines: usize,
    pub bet: u64,
    pub stops: Vec<f64>,
    /// Symbol names, indexed by row and then by reel; `""` on a reel at a half stop.
    pub window: Vec<Vec<String>>,
    pub line_wins: Vec<LineWin>,
    pub scatters: usize,
    pub scatter_win: u64,
    pub bonus: bool,
    pub jackpot: bool,
}
