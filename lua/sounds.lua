-- Plays one-shot sounds, and tracks: long sounds that can be stopped.

---@type minislots.EffectHandlers
local handlers = ...

---The sound handle of each player's latest track.
---@type table<string, integer?>
local track_handles = {}

---@param effect minislots.PlaySoundEffect
function handlers.play_sound(effect)
	local parameters = {to_player = effect.player, pos = effect.pos, max_hear_distance = 16}
	core.sound_play("minislots_" .. effect.name, parameters, true)
end

---@param player string
---@param handle integer nothing plays if this track has been stopped or replaced
---@param name string
local function play_cue(player, handle, name)
	if track_handles[player] == handle then
		core.sound_play("minislots_" .. name, {to_player = player}, true)
	end
end

---@param player string
local function stop_track(player)
	if track_handles[player] then
		core.sound_stop(track_handles[player])
		track_handles[player] = nil
	end
end

---@param effect minislots.StopTrackEffect
function handlers.stop_track(effect)
	stop_track(effect.player)
end

---@param effect minislots.PlayTrackEffect
function handlers.play_track(effect)
	-- The server keeps a track until the client reports its end, which a client with sound disabled never does.
	stop_track(effect.player)
	local handle = core.sound_play("minislots_" .. effect.name, {to_player = effect.player})
	track_handles[effect.player] = handle
	for _, cue in ipairs(effect.cues) do
		core.after(cue[2], play_cue, effect.player, handle, cue[1])
	end
end
