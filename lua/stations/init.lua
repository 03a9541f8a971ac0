-- Loads the stations' blocks, input and effect handlers, and defines `minislots.build_station`.

---@type function, minislots.Dispatcher, minislots.EffectHandlers, minislots.PlayerRefs, minislots.Compat, table, table
local load_module, dispatcher, handlers, player_refs, compat, block_names, snapshots = ...

local send_click = load_module("stations/blocks", dispatcher, player_refs, compat, block_names)
local set_extended_reach = load_module("stations/clicks", dispatcher, handlers, player_refs, block_names, send_click)
local send_particles = load_module("stations/particles")

load_module("stations/holograms", handlers, set_extended_reach)
load_module("stations/map", dispatcher, handlers, block_names, snapshots)
load_module("stations/fireworks", handlers, send_particles)
load_module("stations/ball", handlers, send_particles)
load_module("stations/overlays", handlers)

---Builds a station as `create` would for an admin who stood on the node at `pos`. A failure's cause is logged.
---@param game "mines"|"roulette"|"slots"
---@param pos minislots.Pos
---@param facing minislots.Facing
---@param reels integer? 3 by default
---@param rows integer? 1 by default
---@return boolean
function minislots.build_station(game, pos, facing, reels, rows)
	local pose = {origin = vector.round(pos), facing = facing}
	return dispatcher.send_event({kind = "build_station", game = game, pose = pose, grid_size = {reels or 3, rows or 1}})
end
