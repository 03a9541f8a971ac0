-- Sends particles only to nearby players. The engine would send them to everyone within the view distance.

---@alias minislots.SendParticles fun(add_particles: function, center: minislots.Pos, range: number, definition: table)

---@type minislots.SendParticles
local function send_particles(add_particles, center, range, definition)
	for _, player in ipairs(core.get_connected_players()) do
		if vector.distance(player:get_pos(), center) <= range then
			definition.playername = player:get_player_name()
			add_particles(definition)
		end
	end
end

return send_particles
