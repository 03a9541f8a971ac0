-- Detects clicks that reach no station block's callback: on a hologram's surface, and on a tile beyond normal reach.

---@type minislots.Dispatcher, minislots.EffectHandlers, minislots.PlayerRefs, minislots.BlockNames, function
local dispatcher, handlers, player_refs, block_names, send_click = ...

-- In nodes.
local EXTENDED_REACH = 24

---By player name.
---@type table<string, boolean>
local is_picking = {}
---For each player with extended reach, whether the dig button was pressed in the previous step.
---@type table<string, boolean>
local dig_button_states = {}
local is_polling = false

---@param effect minislots.PickSurfaceEffect
function handlers.pick_surface(effect)
	is_picking[effect.player] = true
end

core.register_on_leaveplayer(function(player)
	local name = player:get_player_name()
	is_picking[name], dig_button_states[name] = nil, nil
end)

-- The engine has no callback for a right click on an arbitrary node.
local item_place = core.item_place
function core.item_place(stack, placer, pointed, ...) -- luacheck: ignore 122
	local name = next(is_picking) and pointed.type == "node" and player_refs.get_real_name(placer)
	if not name or not is_picking[name] then
		return item_place(stack, placer, pointed, ...)
	end
	is_picking[name] = nil
	dispatcher.send_event({kind = "surface_picked", player = name, under = pointed.under, above = pointed.above})
	return stack
end

---Punches the station block that `player` points at, unless it is within normal reach, where the engine reports it.
---@param player ObjectRef
local function punch_distant_block(player)
	local eye_pos = vector.offset(player:get_pos(), 0, player:get_properties().eye_height, 0)
	local hit = core.raycast(eye_pos, eye_pos + player:get_look_dir() * EXTENDED_REACH, false, false):next()
	local reach = player:get_wielded_item():get_definition().range or core.registered_items[""].range or 4
	local is_beyond_reach = hit and vector.distance(eye_pos, hit.intersection_point) > reach
	if is_beyond_reach and block_names.is_station_block(core.get_node(hit.under).name) then
		send_click(hit.under, player, true)
	end
end

---Runs in each step, for as long as any player has extended reach.
local function poll_dig_buttons()
	is_polling = next(dig_button_states) ~= nil
	if is_polling then
		core.after(0, poll_dig_buttons)
	end
	for name, was_pressed in pairs(dig_button_states) do
		local player = core.get_player_by_name(name)
		local is_pressed = player ~= nil and player:get_player_control().dig
		dig_button_states[name] = is_pressed
		if is_pressed and not was_pressed then
			punch_distant_block(player)
		end
	end
end

---@param name string
---@param is_enabled boolean
local function set_extended_reach(name, is_enabled)
	-- The initial state is "pressed", so that a button that is already held when the round starts clicks nothing.
	dig_button_states[name] = is_enabled or nil
	if is_enabled and not is_polling then
		is_polling = true
		core.after(0, poll_dig_buttons)
	end
end

return set_extended_reach
