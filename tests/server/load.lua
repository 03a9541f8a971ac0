-- Fills the floor with machines, and records what the casino takes of each server step.

local meter = {}
assert(loadfile(core.get_modpath("load") .. "/meter.lua"))(meter, core.request_insecure_environment().require("ffi"))

local MACHINES = {"golden7s", "golden7s_deluxe", "crazy_monkey", "deep_mine"}
local load, steps = {}, nil
testbed.load = load -- luacheck: ignore 112 113

function load.build(places, with_casino)
	for index, place in ipairs(places) do
		local name = with_casino and "minislots:" .. MACHINES[(index + math.floor(index / 10)) %
			#MACHINES + 1] or "default:steelblock"
		core.set_node(vector.new(unpack(place)), {name = name})
	end
end

function load.build_stations()
	for game, x in pairs({mines = -12, roulette = 6, slots = 24}) do
		assert(minislots.build_station(game, vector.new(x, 0, -20), "north"))
	end
end

core.register_globalstep(function()
	local figures = meter.take()
	if steps then
		table.insert(steps, {figures[1], figures[1] + figures[3]})
	end
end)

-- Microseconds of each step since the last call: of CPU time, and of that and the longest wait.
function load.take_steps()
	local taken = steps
	steps = {}
	return taken
end
