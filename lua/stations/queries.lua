-- The World queries that only stations use. None of them changes the world, apart from loading map blocks.

---@type minislots.BlockNames, minislots.Snapshots
local block_names, snapshots = ...

-- Seconds of CPU time after which `check_protection` returns a partial result.
local PROTECTION_TIME_BUDGET = 0.0008

---@class minislots.World
local world = {}

---@return table<string, minislots.Point>
function world.list_players()
	local positions = {}
	for _, player in ipairs(core.get_connected_players()) do
		local pos = player:get_pos()
		positions[player:get_player_name()] = {pos.x, pos.y, pos.z}
	end
	return positions
end

---@param name string
---@return number?
function world.get_yaw(name)
	local player = core.get_player_by_name(name)
	return player and player:get_look_horizontal()
end

---Whether no opaque cube lies between the eyes of the player `name` and the point (`x`, `y`, `z`).
---@param name string
---@param x number
---@param y number
---@param z number
---@return boolean
function world.has_line_of_sight(name, x, y, z)
	local player = core.get_player_by_name(name)
	local eye_pos = vector.offset(player:get_pos(), 0, player:get_properties().eye_height, 0)
	for hit in core.raycast(eye_pos, vector.new(x, y, z), false, false) do
		local definition = core.registered_nodes[core.get_node(hit.under).name]
		if not definition or definition.drawtype == "normal" then
			return false
		end
	end
	return true
end

---@param name string
---@return table?
local function find_node_definition(name)
	local nodes = core.registered_nodes
	local match = nodes[name] or nodes[name:lower()] or nodes[block_names.PREFIX .. name:lower()]
	if match or name:find(":") then
		return match
	end
	-- The mod prefix and underscores may be omitted if only one node matches: DIAMOND_BLOCK finds diamondblock.
	local normalized_name = name:lower():gsub("_", "")
	for full_name, definition in pairs(nodes) do
		if full_name:gsub("_", ""):match(":(.*)") == normalized_name then
			if match then
				return nil
			end
			match = definition
		end
	end
	return match
end

---@param name string
---@return minislots.BlockInfo?
function world.find_block(name)
	local definition = find_node_definition(name)
	if not definition then
		return nil
	end
	local description = ItemStack(definition.name):get_short_description()
	local replica_name = block_names.get_replica_name(definition.name)
	local tiles = definition.tiles or {}
	local front_tile = tiles[math.min(#tiles, 6)] or "unknown_node.png"
	return {
		name = definition.name,
		texture = type(front_tile) == "table" and (front_tile.name or front_tile.image or "") or front_tile,
		description = description ~= "" and description or definition.name,
		is_falling = (definition.groups.falling_node or 0) > 0,
		is_liquid = definition.liquidtype ~= "none",
		has_replica = definition.drawtype ~= "mesh" and core.registered_nodes[replica_name] ~= nil,
	}
end

---Creates a function that returns the position whose x is `coordinates[index]`. For the first position in each map
---block, it also loads the map within `margin` nodes.
---@param margin integer
---@return fun(coordinates: minislots.Coordinates, index: integer): minislots.Pos
local function create_position_loader(margin)
	local is_loaded = {}
	return function(coordinates, index)
		local pos = vector.new(coordinates[index], coordinates[index + 1], coordinates[index + 2])
		local block_hash = core.hash_node_position(vector.floor(pos / 16))
		if not is_loaded[block_hash] then
			is_loaded[block_hash] = true
			core.load_area(vector.subtract(pos, margin), vector.add(pos, margin))
		end
		return pos
	end
end

---@param coordinates minislots.Coordinates
---@param name string
---@return [integer, 0|1] result how many leading positions `name` may build on, and 1 if the next is protected
function world.check_protection(coordinates, name)
	-- A protection mod searches the margin for its protector nodes.
	local load_position, deadline = create_position_loader(16), os.clock() + PROTECTION_TIME_BUDGET
	for index = 1, #coordinates, 3 do
		if core.is_protected(load_position(coordinates, index), name) then
			return {(index - 1) / 3, 1}
		elseif os.clock() > deadline then
			return {(index + 2) / 3, 0}
		end
	end
	return {#coordinates / 3, 0}
end

---@param coordinates minislots.Coordinates
---@return string[]? snapshots nil if any position is not generated yet
function world.take_snapshots(coordinates)
	local load_position, results = create_position_loader(0), {}
	for index = 1, #coordinates, 3 do
		local pos = load_position(coordinates, index)
		local node = core.get_node(pos)
		if node.name == "ignore" then
			return nil
		end
		results[#results + 1] = snapshots.encode_node(pos, node)
	end
	return results
end

---@param lists table<string, (ItemStack|string)[]>
---@return boolean
local function has_stacks(lists)
	for _, list in pairs(lists) do
		for _, stack in ipairs(list) do
			if not ItemStack(stack):is_empty() then
				return true
			end
		end
	end
	return false
end

---@param snapshot string
---@return boolean
function world.has_items(snapshot)
	return has_stacks(snapshots.decode_inventory(snapshot))
end

---@param coordinates minislots.Coordinates
---@return integer? index the 0-based index of the first node with a non-empty inventory
function world.find_container(coordinates)
	if not coordinates[1] then
		return nil
	end
	local min = vector.new(coordinates[1], coordinates[2], coordinates[3])
	local max, indexes = vector.copy(min), {}
	for index = 1, #coordinates, 3 do
		local x, y, z = coordinates[index], coordinates[index + 1], coordinates[index + 2]
		min.x, min.y, min.z = math.min(min.x, x), math.min(min.y, y), math.min(min.z, z)
		max.x, max.y, max.z = math.max(max.x, x), math.max(max.y, y), math.max(max.z, z)
		indexes[core.hash_node_position({x = x, y = y, z = z})] = (index - 1) / 3
	end
	for _, pos in ipairs(core.find_nodes_with_meta(min, max)) do
		local index = indexes[core.hash_node_position(pos)]
		if index and has_stacks(core.get_meta(pos):get_inventory():get_lists()) then
			return index
		end
	end
	return nil
end

---@param coordinates minislots.Coordinates
---@return integer[] indexes the 0-based indexes of the nodes that are not station blocks
function world.find_foreign_nodes(coordinates)
	local load_position, indexes = create_position_loader(0), {}
	for index = 1, #coordinates, 3 do
		if not block_names.is_station_block(core.get_node(load_position(coordinates, index)).name) then
			indexes[#indexes + 1] = (index - 1) / 3
		end
	end
	return indexes
end

return world
