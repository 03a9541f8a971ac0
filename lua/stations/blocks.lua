-- Registers the station blocks. None can be dug, blown up, pushed or burnt, and none drops an item.
--
-- A station never contains another mod's node, only a replica, which copies its appearance and none of its behavior.

---@type minislots.Dispatcher, minislots.PlayerRefs, minislots.Compat, minislots.BlockNames
local dispatcher, player_refs, compat, block_names = ...

local S = core.get_translator("minislots")

-- All blocks emit the same light and no cube propagates it, so replacing one causes no lighting update.
local LIGHT_LEVEL = 11
-- The engine aborts if more than 32,767 nodes are registered.
local MAX_REGISTERED_NODES = 30000
local FRAME_PIXELS = 64
local CUBE_DRAWTYPES = {
	normal = true, glasslike = true, glasslike_framed = true, glasslike_framed_optional = true,
	allfaces = true, allfaces_optional = true,
}

---@param pos minislots.Pos
---@param object any
---@param is_punch boolean
local function send_click(pos, object, is_punch)
	local player = player_refs.get_real_name(object)
	if player then
		dispatcher.send_event({kind = "station_clicked", player = player, pos = pos, is_punch = is_punch})
	end
end

local function deny_action()
	return false
end

local function ignore_blast() end

local function on_punch(pos, _, puncher)
	send_click(pos, puncher, true)
end

local function on_rightclick(pos, _, clicker, stack)
	return player_refs.sync_wielded_stack(clicker, stack, function()
		send_click(pos, clicker, false)
	end)
end

---@param name string
---@param definition table
local function register_block(name, definition)
	definition.light_source = LIGHT_LEVEL
	definition.groups = {not_in_creative_inventory = 1, minislots_station = 1}
	definition.is_ground_content, definition.diggable, definition.drop = false, false, ""
	definition.can_dig, definition.on_dig, definition.on_rotate = deny_action, deny_action, deny_action
	definition.on_blast, definition.on_punch, definition.on_rightclick = ignore_blast, on_punch, on_rightclick
	compat.register_station_node(name, definition)
end

for name, description in pairs({
	pad = S("Mines station"), lamp_on = S("Lit casino lamp"), lamp_off = S("Casino lamp"),
	mines_frame = S("Mines frame"), mines_hidden = S("Hidden tile"), mines_safe = S("Safe tile"), mines_mine = S("Mine"),
	roulette_frame = S("Roulette frame"), roulette_selector = S("Selector"),
	roulette_red = S("Red cell"), roulette_black = S("Black cell"), roulette_green = S("Green cell"),
	slots_outer = S("Outer frame"), slots_inner = S("Inner frame"), slots_diamond = S("Diamond"),
	slots_cherry = S("Cherry"), slots_bell = S("Bell"), slots_lemon = S("Lemon"), slots_clover = S("Clover"),
	slots_seven = S("Seven"),
}) do
	local texture = "minislots_" .. (name == "pad" and "station" or name) .. ".png"
	register_block(block_names.PREFIX .. name, {description = description, tiles = {texture}})
end

---Registers a block whose texture loops through `frames`. The client animates it, at no cost to the server.
---@param name string
---@param description string
---@param frame_seconds number
---@param frames string[] texture names, without prefix and extension
---@param first_frame integer the 0-based index of the first frame
local function register_animated_block(name, description, frame_seconds, frames, first_frame)
	local modifiers = {("[combine:%dx%d"):format(FRAME_PIXELS, FRAME_PIXELS * #frames)}
	for index = 0, #frames - 1 do
		local texture = frames[(first_frame + index) % #frames + 1]
		modifiers[index + 2] = ([[0,%d=minislots_%s.png\^[resize\:%dx%d]]):format(
			index * FRAME_PIXELS, texture, FRAME_PIXELS, FRAME_PIXELS)
	end
	local animation = {type = "vertical_frames", aspect_w = 1, aspect_h = 1, length = frame_seconds * #frames}
	local tile = {name = table.concat(modifiers, ":"), animation = animation}
	register_block(block_names.PREFIX .. "loop_" .. name, {description = description, tiles = {tile}})
end

local lamp_frames = {"lamp_on"}
for period = 2, 4 do
	lamp_frames[period] = "lamp_off"
	for phase = 0, period - 1 do
		local name = ("chase_%d_%d"):format(period, phase)
		register_animated_block(name, S("Casino lamp"), 0.3, lamp_frames, period - phase)
	end
end
local symbols = {"slots_diamond", "slots_cherry", "slots_bell", "slots_lemon", "slots_clover", "slots_seven"}
for first_frame = 0, #symbols - 1 do
	register_animated_block("reel_" .. first_frame, S("Lever Slots"), 0.1, symbols, first_frame)
end
register_animated_block("flash", S("Inner frame"), 0.3, {"lamp_on", "slots_inner"}, 0)
register_animated_block("win", S("Diamond"), 0.25, {"slots_diamond", "slots_diamond", "lamp_on"}, 0)
for _, color in ipairs({"red", "black", "green"}) do
	register_animated_block("selector_" .. color, S("Selector"), 0.35, {"roulette_selector", "roulette_" .. color}, 0)
end

for position = 0, 2 do
	register_block(block_names.PREFIX .. "lever_" .. position, {
		description = S("Lever"),
		drawtype = "mesh",
		mesh = "minislots_lever_" .. position .. ".obj",
		tiles = {"minislots_lever_base.png", "minislots_lever_rod.png", "minislots_lever_knob.png"},
		paramtype = "light",
		paramtype2 = "facedir",
		sunlight_propagates = true,
		walkable = false,
		selection_box = {type = "fixed", fixed = {-0.35, -0.5, -0.35, 0.35, 0.8, 0.5}},
	})
end

-- Nodes cannot be registered once the server runs, so every cube that an admin might choose gets a replica now.
core.register_on_mods_loaded(function()
	local cube_names, free_id_count = {}, MAX_REGISTERED_NODES
	for name, node in pairs(core.registered_nodes) do
		free_id_count = free_id_count - 1
		local is_solid = node.walkable and node.liquidtype == "none" and (node.groups.falling_node or 0) == 0
		if CUBE_DRAWTYPES[node.drawtype] and is_solid
			and name:find("^[%w_]+:[%w_]+$") and not block_names.is_station_block(name)
		then
			cube_names[#cube_names + 1] = name
		end
	end
	table.sort(cube_names)
	for index = 1, math.min(#cube_names, free_id_count) do
		local node, replica = core.registered_nodes[cube_names[index]], {}
		for _, field in ipairs({
			"description", "drawtype", "tiles", "overlay_tiles", "color", "use_texture_alpha", "sounds",
		}) do
			replica[field] = node[field]
		end
		register_block(block_names.get_replica_name(cube_names[index]), replica)
	end
end)
-- Run before other mods' callbacks: explosives index all nodes there, and destroy any node that is not in the index.
table.insert(core.registered_on_mods_loaded, 1, table.remove(core.registered_on_mods_loaded))

return send_click
