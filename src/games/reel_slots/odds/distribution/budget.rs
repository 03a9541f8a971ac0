//! The time and memory limits of the exact computation. Functions that take a [`Budget`] return `None` when a limit
//! is exceeded.

/// The cost of one hash map lookup.
const STEPS_PER_LOOKUP: usize = 20;

pub struct Budget {
    /// The remaining steps, of about 2 ns each.
    pub(super) steps: usize,
    /// The memory limit of one state table. Two tables exist at a time.
    pub(super) max_bytes: usize,
}

impl Budget {
    pub fn new(steps: usize) -> Self {
        Self { steps, max_bytes: 56 << 20 }
    }

    #[inline]
    pub(super) fn spend_steps(&mut self, steps: usize) -> Option<()> {
        let remaining = self.steps.checked_sub(steps);
        self.steps = remaining.unwrap_or(0);
        remaining.map(|_| ())
    }

    #[inline]
    pub(super) fn spend_lookups(&mut self, lookup_count: usize) -> Option<()> {
        self.spend_steps(lookup_count * STEPS_PER_LOOKUP)
    }

    /// Runs `task`, the first of `part_count` similar tasks, on that fraction of the remaining steps, so that it fails
    /// early if the budget cannot cover all of them.
    pub(super) fn run_with_fraction(
        &mut self,
        part_count: usize,
        task: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let mut sub_budget = Self { steps: self.steps / part_count, ..*self };
        self.steps -= sub_budget.steps;
        let result = task(&mut sub_budget);
        self.steps += sub_budget.steps;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn task_is_limited_to_its_fraction_and_returns_unused_steps() {
        let mut budget = Budget::new(1000);
        assert_eq!(
            (budget.run_with_fraction(4, |sub_budget| sub_budget.spend_lookups(10)), budget.steps),
            (Some(()), 1000 - 10 * STEPS_PER_LOOKUP)
        );
        assert_eq!((budget.run_with_fraction(8, |sub_budget| sub_budget.spend_steps(101)), budget.steps), (None, 700));
    }
}
