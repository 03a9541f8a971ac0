-- Draws the Roulette ball as particles, which clients move by themselves.

---@type minislots.EffectHandlers, minislots.SendParticles
local handlers, send_particles = ...

-- A particle outlives its segment by half a server step, because the next one is sent up to a step late.
local OVERLAP_SECONDS = 0.05
-- In nodes from the middle of a segment. It covers the longest row from either end.
local VIEW_RANGE = 26

---@param segment minislots.BallSegment
---@param start_time number the uptime at which the segment is due
local function spawn_particle(segment, start_time)
	local lag = math.max(core.get_server_uptime() - start_time, 0)
	if lag >= segment.duration then
		return
	end
	local velocity, acceleration = vector.new(unpack(segment.velocity)), vector.new(unpack(segment.acceleration))
	local start = vector.new(unpack(segment.start))
	send_particles(core.add_particle, start + velocity * (segment.duration / 2), VIEW_RANGE, {
		pos = start + velocity * lag + acceleration * (lag * lag / 2),
		velocity = velocity + acceleration * lag, acceleration = acceleration,
		expirationtime = segment.duration - lag + OVERLAP_SECONDS, size = 9, texture = "minislots_ball.png", glow = 14,
	})
end

---@param effect minislots.RollBallEffect
function handlers.roll_ball(effect)
	for _, segment in ipairs(effect.segments) do
		core.after(segment.delay, spawn_particle, segment, core.get_server_uptime() + segment.delay)
	end
end
