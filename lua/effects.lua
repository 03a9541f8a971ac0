-- Carries out what the casino says: one function for each variant in src/casino/effect.rs.

---@type minislots.Report
local report = ...

local TRAY = "minislots_cash"

---@class minislots.Effects
local effects = {
	---@type table<string, fun(effect: minislots.Effect)>
	handlers = {},
	---@type fun(round: minislots.Round)[]
	round_callbacks = {},
}
local handlers = effects.handlers

---@type minislots.Round[]
local rounds = {}

function handlers.chat(effect)
	if effect.player then
		core.chat_send_player(effect.player, effect.text)
	else
		core.chat_send_all(effect.text)
	end
end

function handlers.log(effect)
	report.log(effect.level, effect.text)
end

function handlers.sound(effect)
	local hearers = {to_player = effect.player, pos = effect.pos, max_hear_distance = 16}
	core.sound_play("minislots_" .. effect.name, hearers, true)
end

---The handle of each player's latest track.
---@type table<string, integer?>
local tracks = {}

---@param player string
---@param track integer
local function knock(player, track)
	if tracks[player] == track then
		core.sound_play("minislots_stop", {to_player = player}, true)
	end
end

function handlers.hush(effect)
	if tracks[effect.player] then
		core.sound_stop(tracks[effect.player])
		tracks[effect.player] = nil
	end
end

function handlers.track(effect)
	-- The server keeps a track until the client says that it has ended, which one without sound never does.
	handlers.hush(effect)
	local track = core.sound_play("minislots_" .. effect.name, {to_player = effect.player})
	tracks[effect.player] = track
	for _, delay in ipairs(effect.knocks or {}) do
		core.after(delay, knock, effect.player, track)
	end
end

function handlers.inventory(effect)
	local player = core.get_player_by_name(effect.player)
	local inventory = player:get_inventory()
	for _, change in ipairs(effect.changes) do
		local list, index = change.slot == 0 and TRAY or "main", math.max(change.slot, 1)
		local stack = inventory:get_stack(list, index)
		if stack:is_empty() then
			stack = ItemStack({name = change.item, count = change.count, meta = change.meta})
		else
			stack:set_count(stack:get_count() + change.count)
		end
		inventory:set_stack(list, index, stack)
	end
	player:get_meta():set_string("minislots:stamp", effect.stamp)
end

function handlers.tray(effect)
	local player = core.get_player_by_name(effect.player)
	local inventory = player and player:get_inventory()
	if inventory and (effect.open or inventory:get_size(TRAY) > 0) then
		local left = inventory:add_item("main", inventory:get_stack(TRAY, 1))
		inventory:set_size(TRAY, (effect.open or not left:is_empty()) and 1 or 0)
		inventory:set_stack(TRAY, 1, left)
	end
end

function handlers.meta(effect)
	local meta = core.get_meta(effect.pos)
	meta:from_table({fields = effect.fields})
	meta:mark_as_private({"minislots_id", "minislots_house"})
end

function handlers.coins(effect)
	local top = vector.offset(effect.pos, 0, 1.55, 0)
	core.add_particlespawner({
		amount = effect.count, time = 0.4 + effect.count / 40, texture = "minislots_coin.png", glow = 14,
		minpos = top, maxpos = top, minvel = vector.new(-1.2, 2.5, -1.2), maxvel = vector.new(1.2, 4, 1.2),
		minacc = vector.new(0, -9, 0), maxacc = vector.new(0, -9, 0),
		minexptime = 0.8, maxexptime = 1.1, minsize = 1.4, maxsize = 2,
	})
end

function handlers.round(effect)
	rounds[#rounds + 1] = effect.round
end

---Carries out a list of effects, and says whether one of them allows what was asked.
---@param list minislots.Effect[]
---@return boolean
function effects.apply(list)
	local allowed = false
	for _, effect in ipairs(list) do
		if effect.kind == "allow" then
			allowed = true
		else
			report.guarded(effect.kind, handlers[effect.kind], effect)
		end
	end
	return allowed
end

---Runs after an event is complete, so that a callback may call the API and nothing comes between the effects.
function effects.run_round_callbacks()
	while rounds[1] do
		local round = table.remove(rounds, 1)
		for _, callback in ipairs(effects.round_callbacks) do
			report.guarded("A register_on_round callback", callback, table.copy(round))
		end
	end
end

return effects
