//! A discrete distribution of spin outcomes, and its statistics.

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// In Mg.
    pub win: u64,
    pub triggers_bonus: bool,
    pub probability: f64,
}

pub struct WinDistribution {
    /// Sorted by ascending `win`. A win occurs once for each possible value of `triggers_bonus`.
    pub outcomes: Vec<Outcome>,
    pub is_exact: bool,
}

impl WinDistribution {
    pub(super) fn from_outcomes(mut outcomes: Vec<Outcome>) -> Self {
        outcomes.sort_unstable_by_key(|outcome| (outcome.win, outcome.triggers_bonus));
        Self { outcomes, is_exact: true }
    }

    pub fn compute_mean(&self, get_value: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().fold(0.0, |sum, outcome| sum + get_value(outcome) * outcome.probability)
    }

    pub fn compute_probability(&self, predicate: impl Fn(&Outcome) -> bool) -> f64 {
        self.compute_mean(|outcome| f64::from(predicate(outcome))).min(1.0)
    }

    pub fn compute_hit_frequency(&self) -> f64 {
        self.compute_probability(|outcome| outcome.win > 0)
    }

    /// In Mg.
    pub fn compute_std_dev(&self) -> f64 {
        let mean = self.compute_mean(|outcome| outcome.win as f64);
        self.compute_mean(|outcome| (outcome.win as f64 - mean).powi(2)).sqrt()
    }

    pub fn get_max_win(&self) -> u64 {
        self.outcomes.last().map_or(0, |outcome| outcome.win)
    }
}
