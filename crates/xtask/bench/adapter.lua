-- A common interface to the machines of either Minislots or the original modpack.

local bench = ...

local BALANCE = 5000
local is_original = core.get_modpath("minislots_engine") ~= nil

---Each player's machine.
---@type table<string, table>
local positions = {}
local last_form, was_spinning = "", false
local original_show_formspec = core.show_formspec
function core.show_formspec(player, name, text) -- luacheck: ignore 122
	last_form = text
	return original_show_formspec(player, name, text)
end

---Places `machine` in front of `player`, with enough credit to play all paylines.
---@param machine string
---@param player string
---@param x integer? the machine's x coordinate, by default 0
function bench.set_up_machine(machine, player, x)
	local name, pos = "minislots:" .. machine, vector.new(x or 0, 1, 2)
	positions[player] = pos
	core.set_node(pos, {name = name})
	core.get_player_by_name(player):set_look_vertical(math.rad(14))
	if is_original then
		-- The original's line buttons have no effect on 5.6.1.
		core.get_meta(pos):set_int("maxlines", #core.registered_nodes[name].machine_def.lines)
		core.get_meta(pos):set_int("balance", BALANCE)
	else
		core.registered_chatcommands.casinoadmin.func(player, ("credit %s %d"):format(player, BALANCE))
	end
end

---Presses `button` in the Minislots form of `player`.
---@param player table
---@param button string
function bench.press_button(player, button)
	for _, callback in ipairs(core.registered_on_player_receive_fields) do
		if callback(player, "minislots", {[button] = ""}) then
			return
		end
	end
end

---Presses the spin button on behalf of `player`.
---@param player table
function bench.press_spin(player)
	if is_original then
		local pos = positions[player:get_player_name()]
		core.registered_nodes[core.get_node(pos).name].on_receive_fields(pos, "", {spin = ""}, player)
	else
		bench.press_button(player, "spin")
	end
end

---@param pos table
---@return boolean
local function is_original_idle(pos)
	local state = core.get_meta(pos):get_string("state")
	return state == "stopped" or state:find("win") ~= nil
end

-- The original stores its form in node metadata, but scripted players can only submit and see `show_formspec` forms.
-- So their clicks are forwarded, and a chat message tells them that the round has ended.
if is_original then
	---By player name: whether the reels have been seen to turn.
	---@type table<string, boolean?>
	local has_started = {}
	core.register_on_player_receive_fields(function(player, _, fields)
		if fields.spin then
			has_started[player:get_player_name()] = false
			bench.press_spin(player)
		end
	end)
	core.register_globalstep(function()
		for name, has_turned in pairs(has_started) do
			if not is_original_idle(positions[name]) then
				has_started[name] = true
			elseif has_turned then
				has_started[name] = nil
				core.chat_send_player(name, "end")
			end
		end
	end)
end

---Whether a round of the only player has started and ended since this function last returned true.
---@return boolean
function bench.poll_round_end()
	local is_idle = last_form:find(";spin;", 1, true) ~= nil
	if is_original then
		is_idle = is_original_idle((select(2, next(positions))))
	end
	local has_ended = is_idle and was_spinning
	was_spinning = not is_idle
	return has_ended
end
