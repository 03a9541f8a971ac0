//! A drawn round: the list of frames from the paid spin to the jackpot, all drawn before any is shown.

use super::stop::Stops;

/// The wins of one spin in Mg, before any multiplier, and the features that it triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpinScore {
    pub line_win: u64,
    pub scatter_win: u64,
    pub triggers_bonus: bool,
    /// The jackpot symbol fills a played payline. Only a paid spin wins the pool.
    pub hits_jackpot: bool,
}

impl SpinScore {
    #[inline]
    pub fn get_total_win(self) -> u64 {
        self.line_win + self.scatter_win
    }

    /// Whether any mechanic adds frames after a paid spin with this score.
    #[inline]
    pub(super) fn has_feature_frames(self) -> bool {
        self.triggers_bonus | self.hits_jackpot
    }
}

/// One scored position of the reels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spin {
    pub stops: Stops,
    pub score: SpinScore,
    /// Applies to every win in `score`; 1 for a paid spin.
    pub multiplier: u64,
}

impl Spin {
    pub fn get_win(&self) -> u64 {
        self.score.get_total_win() * self.multiplier
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreeSpin {
    pub spin: Spin,
    /// The 1-based position in the bonus round.
    pub number: u64,
    /// The free spins awarded before this one was drawn, including those already played.
    pub awarded_count: u64,
    /// The free spins that this one adds.
    pub retriggered_count: u64,
}

/// One event of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    PaidSpin(Spin),
    FreeSpin(FreeSpin),
    Wheel {
        prize_index: usize,
        win: u64,
    },
    /// `prizes` is in Mg, in the order in which they are revealed. The first `pick_count` are won.
    Pick {
        prizes: Vec<u64>,
        pick_count: usize,
    },
    /// The caller gets the amount from the machine's `initiate_bonus`.
    Callback {
        receives_line_bet: bool,
    },
    /// The caller gets the amount from the ledger's pool.
    Jackpot,
}

impl Frame {
    /// The win in Mg; 0 where the caller determines the amount.
    pub fn get_win(&self) -> u64 {
        match self {
            Self::PaidSpin(spin) | Self::FreeSpin(FreeSpin { spin, .. }) => spin.get_win(),
            Self::Wheel { win, .. } => *win,
            Self::Pick { prizes, pick_count } => prizes[..*pick_count].iter().sum(),
            Self::Callback { .. } | Self::Jackpot => 0,
        }
    }

    pub fn as_spin(&self) -> Option<&Spin> {
        match self {
            Self::PaidSpin(spin) | Self::FreeSpin(FreeSpin { spin, .. }) => Some(spin),
            _ => None,
        }
    }

    /// Whether the frame belongs to the bonus round.
    pub fn is_bonus(&self) -> bool {
        !matches!(self, Self::PaidSpin(_) | Self::Jackpot)
    }
}

/// The sum of a bonus round's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BonusPayout(u64);

impl BonusPayout {
    /// The win in Mg, excluding the amount that a callback returns.
    #[inline]
    pub fn get_win(self) -> u64 {
        self.0
    }
}

/// The paid spin is stored inline, so that a round without features does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    pub stops: Stops,
    pub score: SpinScore,
    /// `None` if the round has no bonus frame.
    pub bonus: Option<BonusPayout>,
    feature_frames: Vec<Frame>,
}

impl Round {
    #[inline]
    pub(super) fn new(stops: Stops, score: SpinScore) -> Self {
        Self { stops, score, bonus: None, feature_frames: Vec::new() }
    }

    pub(super) fn push_frame(&mut self, frame: Frame) {
        if frame.is_bonus() {
            let BonusPayout(win) = self.bonus.get_or_insert_default();
            *win = win.saturating_add(frame.get_win());
        }
        self.feature_frames.push(frame);
    }

    pub fn get_paid_spin(&self) -> Spin {
        Spin { stops: self.stops, score: self.score, multiplier: 1 }
    }

    /// The frames after the paid spin.
    pub fn get_feature_frames(&self) -> &[Frame] {
        &self.feature_frames
    }

    /// Every frame in playback order, starting with the paid spin.
    pub fn to_frames(&self) -> Vec<Frame> {
        [&[Frame::PaidSpin(self.get_paid_spin())], &self.feature_frames[..]].concat()
    }

    /// The win in Mg, excluding the jackpot and the amount that a callback returns.
    #[inline]
    pub fn get_win(&self) -> u64 {
        self.score.get_total_win().saturating_add(self.bonus.map_or(0, BonusPayout::get_win))
    }
}
