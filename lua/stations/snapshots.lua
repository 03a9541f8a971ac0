-- The snapshot of a node that a station replaces: "<name> <param1> <param2> <state>". The state is a serialized
-- `minislots.NodeState` in Base64, which preserves any bytes, or empty. Snapshots are stored, so the format is fixed.

---@class minislots.NodeState
---@field meta table?
---@field widths table<string, integer>? of the inventory lists
---@field timer [number, number]? its timeout and elapsed time

---@class minislots.Snapshots
local snapshots = {}

---@param pos minislots.Pos
---@return string
local function encode_state(pos)
	local meta, timer, widths = core.get_meta(pos):to_table(), core.get_node_timer(pos), {}
	for name, list in pairs(meta.inventory) do
		widths[name] = core.get_meta(pos):get_inventory():get_width(name)
		for index, stack in ipairs(list) do
			list[index] = stack:to_string()
		end
	end
	local timer_state = timer:is_started() and {timer:get_timeout(), timer:get_elapsed()} or nil
	if timer_state or next(meta.fields) or next(widths) then
		return core.encode_base64(core.serialize({meta = meta, widths = widths, timer = timer_state}))
	end
	return ""
end

---@param encoded_state string
---@return minislots.NodeState
local function decode_state(encoded_state)
	return encoded_state == "" and {} or core.deserialize(core.decode_base64(encoded_state), true)
end

---@param pos minislots.Pos
---@param node table the node at `pos`
---@return string
function snapshots.encode_node(pos, node)
	return ("%s %d %d %s"):format(node.name, node.param1, node.param2, encode_state(pos))
end

---An empty `snapshot` decodes to air, and so does a node that is no longer registered.
---@param pos minislots.Pos for the log
---@param snapshot string
---@return table node, minislots.NodeState state
function snapshots.decode_node(pos, snapshot)
	local name, param1, param2, encoded_state = snapshot:match("^(%S+) (%d+) (%d+) (%S*)$")
	if name and pcall(core.get_content_id, name) then
		return {name = name, param1 = tonumber(param1), param2 = tonumber(param2)}, decode_state(encoded_state)
	elseif name then
		local pos_text = core.pos_to_string(pos)
		core.log("warning", ("[minislots] %s cannot be put back at %s: its mod is gone."):format(name, pos_text))
	end
	return {name = "air"}, {}
end

---@param snapshot string must have a non-empty state
---@return table<string, string[]>
function snapshots.decode_inventory(snapshot)
	return decode_state(snapshot:match("%S*$")).meta.inventory
end

---The engine does not report which fields were private, so every field that no client displays becomes private.
---@param fields table<string, string>
---@return string[]
local function list_private_keys(fields)
	local is_public, private_keys = {formspec = true, infotext = true}, {}
	for _, value in pairs(fields) do
		for key in value:gmatch("%${(.-)}") do
			is_public[key] = true
		end
	end
	for key in pairs(fields) do
		private_keys[#private_keys + 1] = not is_public[key] and key or nil
	end
	return private_keys
end

---Replaces the metadata and the timer at `pos`. An empty `state` clears both.
---@param pos minislots.Pos
---@param state minislots.NodeState
function snapshots.apply_state(pos, state)
	local meta, timer = core.get_meta(pos), core.get_node_timer(pos)
	meta:from_table(state.meta)
	if state.meta then
		meta:mark_as_private(list_private_keys(state.meta.fields))
		for list, width in pairs(state.widths) do
			meta:get_inventory():set_width(list, width)
		end
	end
	if state.timer then
		timer:set(state.timer[1], state.timer[2])
	else
		timer:stop()
	end
end

return snapshots
