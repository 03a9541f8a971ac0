//! The settings of Roulette.

use crate::define_settings;
use crate::placement::station::spec::{LIGHT_MODES, help};

define_settings! {
    SECTION "Roulette" Station {
        BOARD_SIZE "roulette.board-size" Integer(3, 41) = "13", "Cells along each side of the board.";
        RED_PERCENT "roulette.red-percent" Number(0.0, 100.0) = "48.61", "The share of cells that are red.";
        BLACK_PERCENT "roulette.black-percent" Number(0.0, 100.0) = "48.61",
            "The share of cells that are black.";
        GREEN_PERCENT "roulette.green-percent" Number(0.0, 100.0) = "2.78", "The share of cells that are green.";
        RED_MULTIPLIER "roulette.red-multiplier" Number(1.0, 10000.0) = "2", "What red pays, before the edge.";
        BLACK_MULTIPLIER "roulette.black-multiplier" Number(1.0, 10000.0) = "2", "What black pays, before the edge.";
        GREEN_MULTIPLIER "roulette.green-multiplier" Number(1.0, 10000.0) = "35",
            "What green pays, before the edge.";
        HOUSE_EDGE "roulette.house-edge-percent" Number(0.0, 99.0) = "4", help::HOUSE_EDGE;
        BETTING_SECONDS "roulette.betting-seconds" Integer(1, 600) = "15", "How long bets are taken.";
        SPIN_SECONDS "roulette.spin-seconds" Integer(1, 60) = "10", "How long the selector runs.";
        RESULT_SECONDS "roulette.result-seconds" Integer(1, 60) = "5", help::RESULT_SECONDS;
        MIN_BET "roulette.min-bet" Amount = "1", "The minimum bet.";
        MAX_BET "roulette.max-bet" Limit = "none", "The most that one player may have on one colour.";
        MAX_PAYOUT "roulette.max-payout" Limit = "none", "A bet that could pay more is refused.";
        MAX_BET_DISTANCE "roulette.max-bet-distance" Number(1.0, 100.0) = "18",
            "How far from the board's centre a player who is not on it may bet.";
        ACTIVATION_DISTANCE "roulette.activation-distance-from-frame" Number(1.0, 100.0) = "20",
            "Rounds run only with a player within this many nodes of the frame.";
        FIREWORKS_PER_WINNER "roulette.fireworks-per-winner" Integer(0, 10) = "1", help::FIREWORKS;
        BROADCAST_TOP_WINNER "roulette.broadcast-top-winner" Choice(&["large", "true", "false"]) = "large",
            "Tells everyone who won most in a round: after a large win, after every win, or never.";
        LARGE_WIN "roulette.large-win" Amount = "500", "The least profit in one round that counts as a large win.";
        FRAME_BLOCK "roulette.blocks.frame" Node = "minislots:station_roulette_frame", help::FRAME_BLOCK;
        RED_BLOCK "roulette.blocks.red" Node = "minislots:station_roulette_red", "A red cell.";
        BLACK_BLOCK "roulette.blocks.black" Node = "minislots:station_roulette_black", "A black cell.";
        GREEN_BLOCK "roulette.blocks.green" Node = "minislots:station_roulette_green", "A green cell.";
        SELECTOR_BLOCK "roulette.blocks.selector" Node = "minislots:station_roulette_selector", "The selector. The default one runs as a ball.";
        HOLOGRAM_ENABLED "roulette.hologram-enabled" Bool = "true", help::HOLOGRAM_ENABLED;
        HOLOGRAM_HEIGHT "roulette.hologram-height" Number(0.0, 30.0) = "5", help::HOLOGRAM_HEIGHT;
        HOLOGRAM_LINE_SPACING "roulette.hologram-line-spacing" Number(0.4, 2.0) = "0.6", help::HOLOGRAM_LINE_SPACING;
        HOLOGRAM_VIEW_RANGE "roulette.hologram-view-range" Number(1.0, 100.0) = "20", help::HOLOGRAM_VIEW_RANGE;
        HOLOGRAM_TITLE_GAP "roulette.hologram-title-gap" Number(0.0, 3.0) = "0",
            "More room under the hologram's title, in the unit of the line spacing.";
        HOLOGRAM_SECTION_GAP "roulette.hologram-section-gap" Number(0.0, 3.0) = "0",
            "More room above the list of bets, in the same unit.";
        LIGHTS_ENABLED "roulette.frame-animation.enabled" Bool = "true", help::LIGHTS_ENABLED;
        LAMP_BLOCK "roulette.frame-animation.block" Node = "minislots:station_lamp_on", help::LAMP_BLOCK;
        LIGHT_PATTERN "roulette.frame-animation.pattern" Integer(1, 10) = "8", help::LIGHT_PATTERN;
        LIGHT_MODE "roulette.frame-animation.mode" Choice(LIGHT_MODES) = "betting_only", help::LIGHT_MODE;
        LIGHT_INTERVAL_TICKS "roulette.frame-animation.interval-ticks" Integer(3, 200) = "6", help::LIGHT_INTERVAL;
    }
}
