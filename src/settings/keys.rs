//! The settings that belong to no one game.

use crate::define_settings;

define_settings! {
    GENERAL "Casino" Conf {
        ALLOW_PLAYER_EDGE "allow_player_edge" Bool = "false",
            "Lets a game return more than it takes, and so create money.";
        MONEY "money" ItemValues = "",
            "The items that are money, such as default:diamond = 10, default:gold_ingot = 1. They replace Minegeld, emeralds and gold ingots.";
        UNIT "unit" UnitName = "Mg", "The name that follows every amount. Changing it converts no balance.";
        COORDINATES "coordinates" Choice(&["real", "legacy"]) = "real",
            "The formspec coordinates in which screens are written. Both show the same picture.";
        IMPORT_BALANCES "import_balances" Bool = "true",
            "Whether balances stored by the original mod's machines are still imported.";
        KEEP_ROUNDS "keep_rounds" Integer(1000, 2_000_000_000) = "1000000",
            "How many of the latest rounds the ledger keeps in detail. Totals are always kept.";
        ANNOUNCE_JACKPOTS "announce_jackpots" Bool = "true", "Tells everyone when a progressive jackpot is won.";
        SERVER_CASINO_NAME "casino_name" Line = "Minislots Casino", "The name of the server's own casino.";
    }
}

define_settings! {
    JOIN_GIFT "Join gift" World {
        GIFT_ENABLED "join-gift.enabled" Bool = "false",
            "Gives each player a gift, once, on joining. Mind that a new account costs nothing.";
        GIFT_AMOUNT "join-gift.amount" Amount = "1000", "The gift, paid into the wallet.";
        GIFT_WELCOME "messages.join-gift.welcome" Line = "",
            "Sent with the gift, with %player% and %amount% filled in. If empty, a translated welcome is sent.";
    }
}

define_settings! {
    STATIONS "All stations" World {
        FRAME_ACTIVATION_DISTANCE "casino-frame-activation-distance" Number(1.0, 100.0) = "20",
            "Frames are animated only with a player within this many nodes.";
        SEE_THROUGH_WALLS "hologram.see-through-walls" Bool = "true",
            "Whether a hologram shows to a player who has no clear view of its place.";
        HOLOGRAM_BACKGROUND "hologram.background-color" Color = "#000000",
            "The colour of the panel behind a hologram's text.";
        HOLOGRAM_OPACITY "hologram.background-opacity" Integer(0, 255) = "190", "How solid that panel is.";
        HOLOGRAM_FOREGROUND "hologram.foreground-color" Color = "none", "One colour for all of a hologram's text.";
    }
}
