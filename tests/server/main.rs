//! Scripted players on a real server, with the real module and the real `currency` mod.

mod amounts;
mod api;
mod bonus;
mod client;
mod commands;
mod conservation;
mod crashes;
mod houses;
mod import;
mod load;
mod money;
mod other_mods;
mod play;
mod sandbox;
mod situations;
mod situations_mods;
mod situations_money;
mod situations_stations;
mod startup;
mod stations;
mod stations_admin;
mod stations_world;
mod storage;
mod support;
mod terrain_restore;
mod true_rtp;
