//! The settings of Mines.

use crate::define_settings;
use crate::placement::station::spec::{LIGHT_MODES, help};

define_settings! {
    SECTION "Mines" Station {
        GRID_SIZE "minegame.board.grid-size" Integer(2, 9) = "5", "Tiles along each side of the board.";
        WALL_DISTANCE "minegame.board.wall-distance" Integer(1, 12) = "4",
            "Nodes from the station block to the board.";
        IS_RAISED "minegame.board.frame-one-higher" Bool = "true",
            "Whether the frame stands on the floor, or is sunk into it.";
        RESET_DELAY_SECONDS "minegame.board.reset-delay-seconds" Integer(1, 60) = "3",
            "How long the mines stay in view after a game.";
        PAD_BLOCK "minegame.board.station-block" Node = "minislots:station_pad",
            "The block on which the player stands.";
        FRAME_BLOCK "minegame.board.frame-block" Node = "minislots:station_mines_frame", help::FRAME_BLOCK;
        HIDDEN_BLOCK "minegame.board.hidden-block" Node = "minislots:station_mines_hidden",
            "A tile that is not yet revealed.";
        SAFE_BLOCK "minegame.board.safe-reveal-block" Node = "minislots:station_mines_safe", "A safe tile.";
        MINE_BLOCK "minegame.board.mine-reveal-block" Node = "minislots:station_mines_mine", "A mine.";
        DURATION_SECONDS "minegame.game.duration-seconds" Integer(1, 3600) = "300",
            "A game is cashed out after this many seconds.";
        HOUSE_EDGE "minegame.game.house-edge-percent" Number(0.0, 99.0) = "4", help::HOUSE_EDGE;
        MAX_MULTIPLIER "minegame.game.max-multiplier" Number(0.0, 1e6) = "0",
            "Above 0, the multiplier climbs evenly towards this, but never above what the odds pay.";
        MAX_PAYOUT "minegame.game.max-payout" Limit = "100000",
            "A game is cashed out when its next tile would pay more. A wager whose first tile would is refused.";
        BROADCAST_START "minegame.announcements.broadcast-start" Bool = "false", "Tells everyone when a game starts.";
        BROADCAST_CASH_OUT "minegame.announcements.broadcast-cashout" Bool = "false",
            "Tells everyone when a player cashes out.";
        BROADCAST_WIN "minegame.announcements.broadcast-win" Bool = "false", "Tells everyone when a board is cleared.";
        SEND_WELCOME "minegame.announcements.send-welcome-on-start" Bool = "true",
            "Tells the player how to play when a game starts.";
        FIREWORKS_ENABLED "minegame.effects.fireworks-on-win" Bool = "true", "Whether a win sets off fireworks.";
        FIREWORK_COUNT "minegame.effects.firework-count" Integer(0, 10) = "3", help::FIREWORKS;
        CHIME_COUNT "minegame.effects.win-ding-count" Integer(0, 20) = "5", "Chimes for a win.";
        HOLOGRAM_ENABLED "minegame.hologram.enabled" Bool = "true", help::HOLOGRAM_ENABLED;
        HOLOGRAM_ON_WALL "minegame.hologram.affix-to-wall" Bool = "false",
            "Puts the hologram on top of the board, and not over the station block.";
        HOLOGRAM_SETBACK "minegame.hologram.behind-beacon-distance" Number(-20.0, 20.0) = "1.4",
            "Nodes from the station block to the hologram, away from the board.";
        HOLOGRAM_HEIGHT "minegame.hologram.base-height" Number(0.0, 30.0) = "4.2", help::HOLOGRAM_HEIGHT;
        HOLOGRAM_LINE_SPACING "minegame.hologram.line-spacing" Number(0.2, 1.0) = "0.28", help::HOLOGRAM_LINE_SPACING;
        HOLOGRAM_VIEW_RANGE "minegame.hologram.view-range" Number(1.0, 100.0) = "20", help::HOLOGRAM_VIEW_RANGE;
        LIGHTS_ENABLED "minegame.frame-animation.enabled" Bool = "false", help::LIGHTS_ENABLED;
        LAMP_BLOCK "minegame.frame-animation.block" Node = "minislots:station_lamp_on", help::LAMP_BLOCK;
        LIGHT_PATTERN "minegame.frame-animation.pattern" Integer(1, 10) = "1", help::LIGHT_PATTERN;
        LIGHT_MODE "minegame.frame-animation.mode" Choice(LIGHT_MODES) = "idle_only", help::LIGHT_MODE;
        LIGHT_INTERVAL_TICKS "minegame.frame-animation.interval-ticks" Integer(3, 200) = "6", help::LIGHT_INTERVAL;
    }
}
