-- Implements the World trait of src/host/world.rs, together with stations/queries.lua.

---@type minislots.Logger, minislots.World, (fun(name: string): string?), function
local logger, station_queries, get_registration_id, has_privilege = ...

---@class minislots.World
local world = station_queries

---@param name string
---@return string?
function world.get_setting(name)
	return core.settings:get(name)
end

---Mod security raises an error for a `path` that it refuses. The caller detects the missing file, and reports it.
---@param path string
function world.create_sandboxed_file(path)
	pcall(function()
		assert(io.open(path, "w")):close()
	end)
end

---@param name string
---@return minislots.Point?
function world.get_position(name)
	local player = core.get_player_by_name(name)
	local pos = player and player:get_pos()
	return pos and {pos.x, pos.y, pos.z}
end

---@param stack ItemStack
---@return minislots.Stack
local function convert_stack(stack)
	local item = stack:get_name()
	if item == "" then
		return {}
	end
	local meta = item:find("^minislots:") and stack:get_meta():to_table().fields
	return {item = item, count = stack:get_count(), meta = meta}
end

---@param name string
---@return minislots.Inventory?
function world.get_inventory(name)
	local player = core.get_player_by_name(name)
	if not player then
		return nil
	end
	local inventory = player:get_inventory()
	local slots = {convert_stack(inventory:get_stack("minislots_cash", 1))}
	for index, stack in ipairs(inventory:get_list("main") or {}) do
		slots[index + 1] = convert_stack(stack)
	end
	return {slots = slots, wield_index = player:get_wield_index(), stamp = player:get_meta():get_string("minislots:stamp")}
end

---The window is reported only if both the client and the server are 5.7 or later.
---@param name string
---@return number[]? values the formspec version, followed by the fields of `Window` in src/formspec/display.rs
function world.get_client_display(name)
	local version = (core.get_player_information(name) or {}).formspec_version
	local window = core.get_player_window_information and core.get_player_window_information(name)
	return version and window and {
		version, window.size.x, window.size.y,
		window.real_gui_scaling, window.real_hud_scaling, window.max_formspec_size.x,
	} or {version}
end

---@param name string
---@return boolean
function world.has_account(name)
	return core.player_exists(name)
end

world.get_registration_id = get_registration_id
world.has_privilege = has_privilege

---@param name string
---@return string?
function world.resolve_item(name)
	local item = ItemStack(name):get_name()
	return item ~= "" and core.registered_items[item] and item or nil
end

---@param item string
---@return integer?
function world.get_stack_max(item)
	return core.registered_items[item] and ItemStack(item):get_stack_max()
end

---@param item string
---@return string
function world.get_item_description(item)
	return ItemStack(item):get_short_description()
end

---@param item string
---@return {inputs: string[], output_count: integer}[]? recipes nil if there is none
function world.list_recipes(item)
	local recipes = {}
	for _, recipe in ipairs(core.get_all_craft_recipes(item) or {}) do
		local inputs, output_count = {}, ItemStack(recipe.output):get_count()
		for _, input in pairs(recipe.items) do
			inputs[#inputs + 1] = core.registered_aliases[input] or input
		end
		if inputs[1] and output_count > 0 then
			recipes[#recipes + 1] = {inputs = inputs, output_count = output_count}
		end
	end
	return recipes[1] and recipes
end

---@param x integer
---@param y integer
---@param z integer
---@return minislots.Node?
local function get_node(x, y, z)
	local pos = vector.new(x, y, z)
	local node = core.get_node_or_nil(pos)
	return node and {name = node.name, meta = core.get_meta(pos):to_table().fields}
end

world.get_node = get_node

---@param x integer
---@param y integer
---@param z integer
---@return minislots.Node?
function world.load_node(x, y, z)
	core.load_area(vector.new(x, y, z))
	return get_node(x, y, z)
end

---@param x integer
---@param y integer
---@param z integer
---@param key string
---@return [string, string]? name_and_value
function world.get_node_field(x, y, z, key)
	local pos = {x = x, y = y, z = z}
	local node = core.get_node_or_nil(pos)
	return node and {node.name, core.get_meta(pos):get_string(key)}
end

-- Each query above logs its own error and returns nil, for which the native module substitutes a safe default.
for query_name, query in pairs(world) do
	world[query_name] = function(...)
		return logger.call_protected(query_name, query, ...)
	end
end

---@param machine string
---@param spin table
---@param line_bet integer?
---@return boolean ok, any result_or_error
function world.call_bonus_callback(machine, spin, line_bet)
	local definition = minislots.registered_machines[machine]
	return pcall(definition.initiate_bonus, spin, definition, line_bet)
end

return world
