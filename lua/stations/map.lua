-- Puts stations into the map and takes them out. Nodes are swapped, so no other mod drops or resets anything.

---@type minislots.Casino, table<string, fun(effect: minislots.Effect)>, minislots.BlockNames
local casino, handlers, names = ...

---@class minislots.SavedNode
---@field node table
---@field meta table?
---@field widths table<string, integer>? of the inventory's lists
---@field timer number[]?

---The engine does not tell which fields were private, so all that no client has a use for become so.
---@param fields table<string, string>
---@return string[]
local function private_keys(fields)
	local shown, keys = {formspec = true, infotext = true}, {}
	for _, value in pairs(fields) do
		for key in value:gmatch("%${(.-)}") do
			shown[key] = true
		end
	end
	for key in pairs(fields) do
		keys[#keys + 1] = not shown[key] and key or nil
	end
	return keys
end

---Gives a node the metadata and the timer that were saved, and no others.
---@param pos minislots.Pos
---@param saved table
local function furnish(pos, saved)
	local meta, timer = core.get_meta(pos), core.get_node_timer(pos)
	meta:from_table(saved.meta)
	if saved.meta then
		meta:mark_as_private(private_keys(saved.meta.fields))
		for list, width in pairs(saved.widths) do
			meta:get_inventory():set_width(list, width)
		end
	end
	if saved.timer then
		timer:set(saved.timer[1], saved.timer[2])
	else
		timer:stop()
	end
end

---Reads what `world.snapshots` wrote. An empty snapshot is air, and so is a node that the engine can no longer place.
---@param pos minislots.Pos
---@param snapshot string
---@return minislots.SavedNode
local function read(pos, snapshot)
	local name, param1, param2, more = snapshot:match("^(%S+) (%d+) (%d+) (%S*)$")
	if name and pcall(core.get_content_id, name) then
		local saved = more == "" and {} or core.deserialize(core.decode_base64(more), true)
		saved.node = {name = name, param1 = tonumber(param1), param2 = tonumber(param2)}
		return saved
	elseif name then
		local place = core.pos_to_string(pos)
		core.log("warning", ("[minislots] %s cannot be put back at %s: its mod is gone."):format(name, place))
	end
	return {node = {name = "air"}}
end

---@param pos minislots.Pos
---@return table
local function load_node(pos)
	local node = core.get_node_or_nil(pos)
	if not node then
		core.load_area(pos)
	end
	return node or core.get_node(pos)
end

function handlers.paint(effect)
	local pos = vector.zero()
	for _, stroke in ipairs(effect.strokes) do
		local node, places = {name = names.twin(stroke.node), param2 = stroke.param2}, stroke.places
		for index = 1, #places, 3 do
			pos.x, pos.y, pos.z = places[index], places[index + 1], places[index + 2]
			local found = load_node(pos)
			local is_station_block = names.is_ours(found.name)
			if (is_station_block or effect.overwrite) and (found.name ~= node.name or found.param2 ~= node.param2) then
				core.swap_node(pos, node)
				if not is_station_block then
					furnish(pos, {})
				end
			end
		end
	end
end

function handlers.restore(effect)
	-- All at once, since working out the light anew for each lamp that goes takes several times as long.
	local voxels, to_furnish = nil, {}
	for _, entry in ipairs(effect.nodes) do
		local pos = entry[1]
		if names.is_ours(load_node(pos).name) then
			local saved = read(pos, entry[2])
			voxels = voxels or core.get_voxel_manip(pos, pos)
			voxels:set_node_at(pos, saved.node)
			to_furnish[pos] = saved.meta and saved or nil
		end
	end
	if voxels then
		voxels:write_to_map()
	end
	for pos, saved in pairs(to_furnish) do
		furnish(pos, saved)
	end
end

function handlers.emerge(effect)
	core.emerge_area(effect.bounds.min, effect.bounds.max, function(_, _, remaining)
		if remaining == 0 then
			core.after(0, casino.send, {kind = "emerged", ticket = effect.ticket})
		end
	end)
end
