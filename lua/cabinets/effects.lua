-- Sets a cabinet's metadata, and spawns the particles of a win.

---@type minislots.EffectHandlers
local handlers = ...

---@param effect minislots.SetMetadataEffect
function handlers.set_metadata(effect)
	local meta = core.get_meta(effect.pos)
	meta:from_table({fields = effect.fields})
	meta:mark_as_private({"minislots_id", "minislots_house"})
end

---@param effect minislots.SpawnCoinsEffect
function handlers.spawn_coins(effect)
	local top = vector.offset(effect.pos, 0, 1.55, 0)
	core.add_particlespawner({
		amount = effect.count, time = 0.4 + effect.count / 40, texture = "minislots_coin.png", glow = 14,
		minpos = top, maxpos = top, minvel = vector.new(-1.2, 2.5, -1.2), maxvel = vector.new(1.2, 4, 1.2),
		minacc = vector.new(0, -9, 0), maxacc = vector.new(0, -9, 0),
		minexptime = 0.8, maxexptime = 1.1, minsize = 1.4, maxsize = 2,
	})
end

---@param effect minislots.ShowCelebrationEffect
function handlers.show_celebration(effect)
	local top = vector.offset(effect.pos, 0, 1.9, 0)
	core.sound_play("minislots_" .. effect.sound, {pos = top, max_hear_distance = 24, exclude_player = effect.player}, true)
	core.add_particle({
		pos = vector.offset(top, 0, 0.7, 0), velocity = vector.new(0, 0.1, 0), expirationtime = effect.seconds,
		size = 22, texture = effect.banner, glow = 14,
	})
	core.add_particlespawner({
		amount = effect.seconds * 30, time = effect.seconds, glow = 14,
		texture = "minislots_spark.png^[multiply:" .. effect.color,
		minpos = top, maxpos = top, minvel = vector.new(-2.5, 0.5, -2.5), maxvel = vector.new(2.5, 4, 2.5),
		minacc = vector.new(0, -3, 0), maxacc = vector.new(0, -3, 0),
		minexptime = 0.8, maxexptime = 1.4, minsize = 1.5, maxsize = 3,
	})
end
