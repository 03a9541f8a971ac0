-- Builds the demo casino around the origin: the hall, its machines and its stations.

local path = core.get_modpath("minislots_demo")

minislots_demo = {is_ready = false}

assert(loadfile(path .. "/nodes.lua"))(dofile(path .. "/textures.lua"))
dofile(path .. "/new_players.lua")
local hall = dofile(path .. "/hall.lua")

local ROW_Z = 5
---The x of each card game, beside the slot machines.
local CARD_GAME_POSITIONS = {
	["minislots:blackjack"] = 11, ["minislots:jacks_or_better"] = -11, ["minislots:deuces_wild"] = -9,
}

---The machines' node names, from left to right. Empty if the native module did not load.
---@return string[]
local function list_machine_nodes()
	local nodes = {}
	for name in pairs((rawget(_G, "minislots") or {}).registered_machines or {}) do
		table.insert_all(nodes, {"minislots:" .. name, "minislots:" .. name})
	end
	table.sort(nodes)
	return nodes
end

---The positions of `nodes` in the machine row.
---@param nodes string[]
---@return table[]
local function find_in_row(nodes)
	local row_start, row_end = vector.new(hall.min_pos.x, 1, ROW_Z), vector.new(hall.max_pos.x, 1, ROW_Z)
	return (core.find_nodes_in_area(row_start, row_end, nodes))
end

-- Builds only what is missing, so that players' changes survive a restart.
local function set_up_casino()
	if not core.find_node_near(vector.zero(), 3, "minislots:carpet_block_red", true) then
		hall.build_hall()
		local build_station = (rawget(_G, "minislots") or {}).build_station
		if build_station then
			build_station("mines", vector.new(-17, 0, -9), "west")
			build_station("roulette", vector.new(0, 0, -14), "north")
			build_station("slots", vector.new(18, 0, -9), "east", 5, 2)
		end
	end
	local nodes = list_machine_nodes()
	if #find_in_row(nodes) == 0 then
		for index, name in ipairs(nodes) do
			core.set_node(vector.new(2 * index - #nodes - 1, 1, ROW_Z), {name = name, param2 = 0})
		end
	end
	for name, x in pairs(CARD_GAME_POSITIONS) do
		if core.registered_nodes[name] and #find_in_row({name}) == 0 then
			core.set_node(vector.new(x, 1, ROW_Z), {name = name, param2 = 0})
		end
	end
	minislots_demo.is_ready = true
end

core.after(0, core.emerge_area, hall.min_pos, hall.max_pos, function(_, _, remaining)
	if remaining == 0 then
		core.after(0, set_up_casino)
	end
end)

---@param player table
---@param position table
---@param yaw number in degrees
---@param pitch number in degrees
function minislots_demo.set_pose(player, position, yaw, pitch)
	player:set_pos(position)
	player:set_look_horizontal(math.rad(yaw))
	player:set_look_vertical(math.rad(pitch))
end

---Places `player` in front of `machine`, facing it.
---@param player table
---@param machine string
function minislots_demo.teleport_to_machine(player, machine)
	local pos = assert(find_in_row({"minislots:" .. machine})[1], "the row has no " .. machine)
	minislots_demo.set_pose(player, vector.offset(pos, 0, -0.5, -2.5), 0, 14)
end
