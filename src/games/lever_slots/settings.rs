//! The settings of Lever Slots.

use crate::define_settings;
use crate::placement::station::spec::{LIGHT_MODES, help};
use crate::settings::Key;

const MULTIPLIER_HELP: &str = "The multiplier for this many winning symbols, before scaling.";

/// The multipliers for 1 to 16 winning symbols.
pub static PAYTABLE: [&Key<f64>; 16] = [
    &MULTIPLIER_1,
    &MULTIPLIER_2,
    &MULTIPLIER_3,
    &MULTIPLIER_4,
    &MULTIPLIER_5,
    &MULTIPLIER_6,
    &MULTIPLIER_7,
    &MULTIPLIER_8,
    &MULTIPLIER_9,
    &MULTIPLIER_10,
    &MULTIPLIER_11,
    &MULTIPLIER_12,
    &MULTIPLIER_13,
    &MULTIPLIER_14,
    &MULTIPLIER_15,
    &MULTIPLIER_16,
];

define_settings! {
    SECTION "Lever Slots" Station {
        COST_PER_SPIN "slots.cost-per-spin" Amount = "100", "The price of a spin.";
        TARGET_RTP "slots.target-return" Number(0.0, 100.0) = "95",
            "The paytable is scaled to this RTP, in percent, at every size. 0 takes it as it is.";
        MAX_PAYOUT "slots.max-payout" Limit = "none", "A machine whose best spin would pay more takes no bets.";
        SPIN_SECONDS "slots.spin-seconds" Integer(1, 60) = "5", "How long the first reel runs.";
        STOP_INTERVAL_TICKS "slots.stop-interval-ticks" Integer(0, 100) = "12",
            "Twentieths of a second from one reel stopping to the next.";
        RESULT_SECONDS "slots.result-seconds" Integer(1, 60) = "5", help::RESULT_SECONDS;
        ACTIVATION_DISTANCE "slots.activation-distance-from-frame" Number(1.0, 100.0) = "20",
            "The lever works only for a player within this many nodes of the machine.";
        LEVER_PLACEMENT "slots.lever-placement" Choice(&["front_right_middle", "front_middle", "right_middle", "middle"]) =
            "front_right_middle",
            "Where the lever is.";
        SPIN_LIGHT_MODE "slots.spin-light-mode" Choice(&["flashing_fast", "flashing_slow", "cycle_quick", "cycle_slow"]) =
            "flashing_fast",
            "What the inner frame does during a spin.";
        FIREWORKS_PER_WIN "slots.fireworks-per-win" Integer(0, 10) = "1", help::FIREWORKS;
        BROADCAST_WIN "slots.broadcast-win" Bool = "false", "Tells everyone of a spin that pays more than its price.";
        OUTER_FRAME_BLOCK "slots.blocks.outer-frame" Node = "minislots:station_slots_outer", help::FRAME_BLOCK;
        INNER_FRAME_BLOCK "slots.blocks.inner-frame" Node = "minislots:station_slots_inner",
            "The rows above and below the reels.";
        WINNING_BLOCK "slots.blocks.winning" Node = "minislots:station_slots_diamond",
            "The symbol that pays. It is always on the reels.";
        SYMBOL_BLOCKS "slots.blocks.reel-options" NodeList =
            "minislots:station_slots_diamond, minislots:station_slots_cherry, minislots:station_slots_bell, \
            minislots:station_slots_lemon, minislots:station_slots_clover, minislots:station_slots_seven",
            "The symbols, each as likely as any other.";
        HOLOGRAM_ENABLED "slots.hologram-enabled" Bool = "true", help::HOLOGRAM_ENABLED;
        HOLOGRAM_HEIGHT "slots.hologram-height" Number(0.0, 30.0) = "5.8", help::HOLOGRAM_HEIGHT;
        HOLOGRAM_LINE_SPACING "slots.hologram-line-spacing" Number(0.4, 2.0) = "0.6", help::HOLOGRAM_LINE_SPACING;
        HOLOGRAM_VIEW_RANGE "slots.hologram-view-range" Number(1.0, 100.0) = "20", help::HOLOGRAM_VIEW_RANGE;
        LIGHTS_ENABLED "slots.frame-animation.enabled" Bool = "true", help::LIGHTS_ENABLED;
        LAMP_BLOCK "slots.frame-animation.block" Node = "minislots:station_lamp_on", help::LAMP_BLOCK;
        LIGHT_PATTERN "slots.frame-animation.pattern" Integer(1, 10) = "4", help::LIGHT_PATTERN;
        LIGHT_MODE "slots.frame-animation.mode" Choice(LIGHT_MODES) = "idle_only", help::LIGHT_MODE;
        LIGHT_INTERVAL_TICKS "slots.frame-animation.interval-ticks" Integer(3, 200) = "6", help::LIGHT_INTERVAL;
        MULTIPLIER_1 "slots.payout-multipliers.1" Number(0.0, 1e6) = "0", MULTIPLIER_HELP;
        MULTIPLIER_2 "slots.payout-multipliers.2" Number(0.0, 1e6) = "0.5", MULTIPLIER_HELP;
        MULTIPLIER_3 "slots.payout-multipliers.3" Number(0.0, 1e6) = "2", MULTIPLIER_HELP;
        MULTIPLIER_4 "slots.payout-multipliers.4" Number(0.0, 1e6) = "5", MULTIPLIER_HELP;
        MULTIPLIER_5 "slots.payout-multipliers.5" Number(0.0, 1e6) = "12", MULTIPLIER_HELP;
        MULTIPLIER_6 "slots.payout-multipliers.6" Number(0.0, 1e6) = "30", MULTIPLIER_HELP;
        MULTIPLIER_7 "slots.payout-multipliers.7" Number(0.0, 1e6) = "80", MULTIPLIER_HELP;
        MULTIPLIER_8 "slots.payout-multipliers.8" Number(0.0, 1e6) = "200", MULTIPLIER_HELP;
        MULTIPLIER_9 "slots.payout-multipliers.9" Number(0.0, 1e6) = "350", MULTIPLIER_HELP;
        MULTIPLIER_10 "slots.payout-multipliers.10" Number(0.0, 1e6) = "600", MULTIPLIER_HELP;
        MULTIPLIER_11 "slots.payout-multipliers.11" Number(0.0, 1e6) = "1000", MULTIPLIER_HELP;
        MULTIPLIER_12 "slots.payout-multipliers.12" Number(0.0, 1e6) = "1600", MULTIPLIER_HELP;
        MULTIPLIER_13 "slots.payout-multipliers.13" Number(0.0, 1e6) = "2500", MULTIPLIER_HELP;
        MULTIPLIER_14 "slots.payout-multipliers.14" Number(0.0, 1e6) = "4000", MULTIPLIER_HELP;
        MULTIPLIER_15 "slots.payout-multipliers.15" Number(0.0, 1e6) = "6500", MULTIPLIER_HELP;
        MULTIPLIER_16 "slots.payout-multipliers.16" Number(0.0, 1e6) = "10000", MULTIPLIER_HELP;
    }
}
