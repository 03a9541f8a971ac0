-- Rockets and chimes for a win.

---@type minislots.EffectHandlers, minislots.SendParticles
local handlers, send_particles = ...

local COLORS = {"#ffd75e", "#ff6f61", "#6fd8ff", "#7dea8c", "#e08fff"}
local ASCENT_SECONDS, ASCENT_SPEED = 0.6, 7
-- In nodes.
local VIEW_RANGE = 16

---@param pos minislots.Pos
---@param texture string
---@param start minislots.Pos
local function explode_rocket(pos, texture, start)
	core.sound_play("minislots_firework", {pos = pos, max_hear_distance = VIEW_RANGE}, true)
	send_particles(core.add_particlespawner, start, VIEW_RANGE, {
		amount = 70, time = 0.05, texture = texture, glow = 14, minpos = pos, maxpos = pos,
		minvel = vector.new(-2.6, -1.6, -2.6), maxvel = vector.new(2.6, 3.2, 2.6),
		minacc = vector.new(0, -3, 0), maxacc = vector.new(0, -3, 0),
		minexptime = 0.7, maxexptime = 1.4, minsize = 2, maxsize = 4,
	})
end

---@param start minislots.Pos
local function launch_rocket(start)
	local texture = "minislots_spark.png^[multiply:" .. COLORS[math.random(#COLORS)]
	local velocity = vector.new(math.random() * 4 - 2, ASCENT_SPEED, math.random() - 0.5)
	send_particles(core.add_particle, start, VIEW_RANGE, {
		pos = start, velocity = velocity, expirationtime = ASCENT_SECONDS, size = 4, texture = texture, glow = 14,
	})
	core.after(ASCENT_SECONDS, explode_rocket, start + velocity * ASCENT_SECONDS, texture, start)
end

---@param effect minislots.LaunchFireworksEffect
function handlers.launch_fireworks(effect)
	local start = vector.new(unpack(effect.start))
	for rocket = 1, effect.rocket_count do
		-- Delayed past the step that paid the win, because each rocket is sent to every player in range.
		core.after(rocket * 0.35 - 0.15, launch_rocket, start)
	end
	for chime = 1, effect.chime_count do
		local parameters = {pos = start, pitch = 2 ^ (chime % 8 / 6), max_hear_distance = VIEW_RANGE}
		core.after(chime * 0.18, core.sound_play, "minislots_ding", parameters, true)
	end
end
