//! The mechanics of one machine, and the order in which they apply.

use super::bonus_trigger::BonusTrigger;
use super::callback_bonus::CallbackBonus;
use super::free_spins::FreeSpins;
use super::paylines::Paylines;
use super::pick_round::PickRound;
use super::prize_wheel::PrizeWheel;
use super::progressive_jackpot::ProgressiveJackpot;
use super::reel_set::ReelSet;
use super::scatter_pays::ScatterPays;
use crate::games::reel_slots::definition::MachineDefinition;

/// Concrete fields instead of trait objects, so that scoring a spin is inlined and specialized by reel count.
#[derive(Clone, Debug)]
pub(super) struct MechanicPipeline {
    pub paylines: Paylines,
    pub scatter_pays: Option<ScatterPays>,
    pub bonus_trigger: Option<BonusTrigger>,
    pub free_spins: Option<FreeSpins>,
    pub prize_wheel: Option<PrizeWheel>,
    pub pick_round: Option<PickRound>,
    pub callback_bonus: Option<CallbackBonus>,
    pub progressive_jackpot: Option<ProgressiveJackpot>,
}

impl MechanicPipeline {
    /// `paylines` is a parameter because it is expensive to compile, and stays valid when the strips are replaced.
    pub fn new(definition: &MachineDefinition, reel_set: &ReelSet, paylines: Paylines) -> Self {
        let bonus_trigger = BonusTrigger::from_definition(definition, reel_set);
        let bonus = bonus_trigger.zip(definition.bonus.as_ref().map(|bonus| &bonus.kind));
        Self {
            paylines,
            scatter_pays: ScatterPays::from_definition(definition, reel_set),
            bonus_trigger,
            free_spins: bonus.and_then(|(trigger, kind)| FreeSpins::from_bonus(trigger, kind)),
            prize_wheel: bonus.and_then(|(trigger, kind)| PrizeWheel::from_bonus(trigger, kind)),
            pick_round: bonus.and_then(|(trigger, kind)| PickRound::from_bonus(trigger, kind)),
            callback_bonus: bonus.and_then(|(trigger, kind)| CallbackBonus::from_bonus(trigger, kind)),
            progressive_jackpot: ProgressiveJackpot::from_definition(definition),
        }
    }
}

/// Expands `$body` for each mechanic that the machine has. This order is also that of the random draws, the frames,
/// the RTP shares and the help rules.
macro_rules! for_each_mechanic {
    ($pipeline:expr, |$mechanic:ident| $body:expr) => {{
        // No `..` in the pattern: a field that is missing here is a compile error.
        let MechanicPipeline {
            paylines,
            scatter_pays,
            bonus_trigger,
            free_spins,
            prize_wheel,
            pick_round,
            callback_bonus,
            progressive_jackpot,
        } = &$pipeline;
        for_each_mechanic!(@expand $mechanic, $body;
            Some(paylines), scatter_pays, bonus_trigger, free_spins, prize_wheel, pick_round, callback_bonus,
            progressive_jackpot);
    }};
    (@expand $mechanic:ident, $body:expr; $($option:expr),+) => {
        $(if let Some($mechanic) = $option {
            $body;
        })+
    };
}
pub(super) use for_each_mechanic;
