//! The playback position in a round that is already settled.

use crate::common::Money;
use crate::games::reel_slots::mechanics::{Frame, FreeSpin, Round};
use crate::games::reel_slots::view::{Anticipation, WinTier};
use crate::services::SettledRound;
use crate::services::forms::PreparedForm;

/// The part of a frame that is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramePhase {
    /// The notice before the first free spin.
    Intro,
    /// The reels or the wheel are turning, or the player is picking.
    Action,
    Result,
    /// The notice after the last frame of a bonus round.
    BonusTotal,
    /// The last step of a round that has a [`WinTier`].
    Celebration,
}

pub struct RoundPlayback {
    pub round: Round,
    pub bonus_win: Money,
    pub settled: SettledRound,
    /// The wallet balance after the stake and before any win.
    pub initial_balance: Money,
    /// The displayed jackpot before this round, if the round has won it.
    pub initial_jackpot: Option<Money>,
    pub tier: Option<WinTier>,
    /// Of the paid spin.
    pub anticipation: Anticipation,
    /// The 1-based numbers of the boxes that the player has opened in a pick round, in order.
    pub opened_boxes: Vec<usize>,
    /// The form that follows the playback, and the ledger revision for which it is valid.
    pub final_form: Option<(PreparedForm, u64)>,
    frames: Vec<Frame>,
    /// `(index into frames, phase)`, in playback order.
    steps: Vec<(usize, FramePhase)>,
    step_index: usize,
}

impl RoundPlayback {
    pub fn new(
        round: Round,
        bonus_win: Money,
        settled: SettledRound,
        initial_balance: Money,
        initial_jackpot: Option<Money>,
    ) -> Self {
        let frames = round.to_frames();
        let tier =
            round.score.hits_jackpot.then_some(WinTier::Jackpot).or(WinTier::from_win(settled.win, settled.stake));
        let (steps, opened_boxes) = (list_steps(&frames, tier.is_some()), Vec::new());
        Self {
            round,
            bonus_win,
            settled,
            initial_balance,
            initial_jackpot,
            tier,
            anticipation: Anticipation::default(),
            opened_boxes,
            final_form: None,
            frames,
            steps,
            step_index: 0,
        }
    }

    pub fn get_total_win(&self) -> Money {
        Money::from_mg(self.round.score.get_total_win()) + self.bonus_win + self.settled.jackpot
    }

    /// Whether the result screen is the first to show the amount of the win.
    pub fn is_single_step(&self) -> bool {
        self.steps.len() == 1
    }

    pub fn get_step(&self) -> (&Frame, FramePhase) {
        let (frame_index, phase) = self.steps[self.step_index];
        (&self.frames[frame_index], phase)
    }

    /// The frames before the current one.
    pub fn get_past_frames(&self) -> &[Frame] {
        &self.frames[..self.steps[self.step_index].0]
    }

    /// Returns false, and stays at the last step, if the playback is complete.
    pub fn advance_step(&mut self) -> bool {
        let has_next = self.step_index + 1 < self.steps.len();
        self.step_index += usize::from(has_next);
        has_next
    }

    /// Moves to the step before the bonus total or the celebration, if that is still to come. The result of a paid spin
    /// that triggers a bonus round is not skipped.
    pub fn skip_to_total(&mut self) {
        let is_total = |phase| matches!(phase, FramePhase::BonusTotal | FramePhase::Celebration);
        let total_index = self.steps.iter().position(|(_, phase)| is_total(*phase));
        let first_index = usize::from(self.round.score.triggers_bonus);
        if let Some(total_index) = total_index.filter(|index| (first_index..*index).contains(&self.step_index)) {
            self.step_index = total_index - 1;
        }
    }

    /// The part of the bonus win and the jackpot that the player has seen.
    pub fn get_revealed_bonus(&self) -> Money {
        let current_win = match self.get_step() {
            (Frame::Jackpot, _) => return self.bonus_win + self.settled.jackpot,
            (_, FramePhase::BonusTotal | FramePhase::Celebration) => return self.bonus_win,
            (Frame::Pick { prizes, .. }, _) => prizes[..self.opened_boxes.len()].iter().sum(),
            (frame, FramePhase::Result) if frame.is_bonus() => frame.get_win(),
            _ => 0,
        };
        let past_wins = self.get_past_frames().iter().filter(|frame| frame.is_bonus()).map(Frame::get_win);
        past_wins.chain([current_win]).map(Money::from_mg).sum()
    }

    /// For each box of a pick round: its prize, if revealed, and whether the player opened it. `prizes` are revealed
    /// in their drawn order, whichever boxes are opened.
    pub fn list_box_contents(&self, prizes: &[u64]) -> Vec<Option<(u64, bool)>> {
        let reveals_all = self.get_step().1 == FramePhase::Result;
        let mut unopened_prizes = prizes[self.opened_boxes.len()..].iter().filter(|_| reveals_all);
        let get_content = |box_number| match self.opened_boxes.iter().position(|opened| *opened == box_number) {
            Some(pick_index) => Some((prizes[pick_index], true)),
            None => unopened_prizes.next().map(|prize| (*prize, false)),
        };
        (1..=prizes.len()).map(get_content).collect()
    }
}

fn list_steps(frames: &[Frame], is_celebrated: bool) -> Vec<(usize, FramePhase)> {
    use FramePhase::{Action, BonusTotal, Celebration, Intro, Result};
    let mut steps = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let phases: &[FramePhase] = match frame {
            // The form after the playback shows this result, so it needs a step only if another follows.
            Frame::PaidSpin(spin) if !spin.score.triggers_bonus && !is_celebrated => &[Action],
            Frame::FreeSpin(FreeSpin { number: 1, .. }) => &[Intro, Action, Result],
            Frame::PaidSpin(_) | Frame::FreeSpin(_) | Frame::Wheel { .. } | Frame::Pick { .. } => &[Action, Result],
            Frame::Callback { .. } => &[],
            Frame::Jackpot => &[Celebration],
        };
        steps.extend(phases.iter().map(|phase| (index, *phase)));
        if frame.is_bonus() && !frames.get(index + 1).is_some_and(Frame::is_bonus) {
            steps.push((index, BonusTotal));
        }
    }
    if is_celebrated && frames.last() != Some(&Frame::Jackpot) {
        steps.pop_if(|(_, phase)| *phase == BonusTotal);
        steps.push((frames.len() - 1, Celebration));
    }
    steps
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::FramePhase::{Action, BonusTotal, Celebration, Intro, Result};
    use super::*;
    use crate::games::reel_slots::mechanics::SlotMachine;

    const FREE_SPINS: &str = "bonus = { kind = 'free_spins', spins = 2, multiplier = 3 }";

    /// Every spin pays 1 Mg and triggers the bonus, if `fields` defines one. The jackpot is 100 Mg.
    fn create_playback(fields: &str) -> RoundPlayback {
        let source = "name = 'm'\nsymbols = ['bonus']\nlines = [[0, 0, 0]]\nruns.bonus.3 = 1\nmin_bonus = 1";
        let machine = SlotMachine::from_toml(&format!("{source}\n{fields}")).unwrap();
        let round = machine.draw_round(&mut StdRng::seed_from_u64(1), machine.create_wager(None, None).unwrap());
        let bonus_win = Money::from_mg(round.bonus.unwrap_or_default().get_win());
        let mut settled = SettledRound::from_jackpot(Money::from_mg(100));
        (settled.stake, settled.win) = (Money::from_mg(1), Money::from_mg(round.get_win()));
        RoundPlayback::new(round, bonus_win, settled, Money::ZERO, None)
    }

    /// The phase and the revealed bonus in Mg at each step. `skips` calls `skip_to_total` before each advance.
    fn run_playback(fields: &str, skips: bool) -> Vec<(FramePhase, i64)> {
        let (mut playback, mut steps) = (create_playback(fields), Vec::new());
        loop {
            steps.push((playback.get_step().1, playback.get_revealed_bonus().cents() / 100));
            if skips {
                playback.skip_to_total();
            }
            if !playback.advance_step() {
                return steps;
            }
        }
    }

    #[test]
    fn each_win_is_revealed_at_the_result_of_its_frame() {
        assert_eq!(run_playback("", false), [(Action, 0)]);
        assert_eq!(run_playback("bonus_mean = 1", false), [(Action, 0), (Result, 0), (BonusTotal, 0)]);
        assert_eq!(
            run_playback("bonus = { kind = 'wheel', prizes = [[7, 1]] }", false)[2..],
            [(Action, 0), (Result, 7), (BonusTotal, 7)]
        );
        assert_eq!(
            run_playback(FREE_SPINS, false)[2..],
            [(Intro, 0), (Action, 0), (Result, 3), (Action, 3), (Result, 6), (BonusTotal, 6)]
        );
    }

    #[test]
    fn skipping_stops_at_the_trigger_the_bonus_total_and_the_jackpot() {
        let fields = format!("{FREE_SPINS}\nprogressive = {{ pool = 'p', percent = 1, symbol = 'bonus' }}");
        assert_eq!(run_playback(&fields, true), [(Action, 0), (Result, 0), (BonusTotal, 6), (Celebration, 106)]);
    }

    #[test]
    fn win_of_15_bets_ends_in_a_celebration_that_a_skip_stops_at() {
        let paid_spin_win = "matches = [[15, 'bonus', 'bonus', 'bonus']]";
        assert_eq!(run_playback(paid_spin_win, false), [(Action, 0), (Result, 0), (Celebration, 0)]);
        assert_eq!(run_playback(paid_spin_win, true), [(Action, 0), (Celebration, 0)]);
        assert_eq!(run_playback(&paid_spin_win.replace("15", "14"), false), [(Action, 0)]);
        let wheel_win = "bonus = { kind = 'wheel', prizes = [[14, 1]] }";
        assert_eq!(run_playback(wheel_win, true), [(Action, 0), (Result, 0), (Celebration, 14)]);
    }

    #[test]
    fn pick_round_reveals_unopened_boxes_only_at_its_result() {
        let mut playback = create_playback("bonus = { kind = 'pick', prizes = [5, 5, 5], picks = 2 }");
        assert!(playback.advance_step() && playback.advance_step());
        playback.opened_boxes.push(3);
        assert_eq!(playback.get_revealed_bonus(), Money::from_mg(5));
        assert_eq!(playback.list_box_contents(&[1, 2, 3]), [None, None, Some((1, true))]);
        playback.opened_boxes.push(1);
        assert!(playback.advance_step());
        assert_eq!(playback.list_box_contents(&[1, 2, 3]), [Some((2, true)), Some((3, false)), Some((1, true))]);
    }
}
