-- Registers a good machine many times over, each time with some of it replaced by seeded nonsense.

local random = PcgRandom(1)
local loop = {}
loop.self, loop[1] = loop, loop
local NONSENSE = {
	0, 1, -1, 2, 1.5, 100, 101, 2 ^ 31, 2 ^ 53, 2 ^ 64, 1e308, math.huge, -math.huge, 0 / 0, true, false, print,
	"", "a", "wild", "auto", "12", "@", "@wrap", "\255\0", "]^[;\\", ("x"):rep(5000), ItemStack(), coroutine.create(next),
	{}, {{}}, {{{}}}, loop, {[0] = 1}, {[2 ^ 31] = 1}, {[1.5] = 1}, {[true] = 1}, {[{}] = 1}, {1, nil, 3}, {"a", x = 1},
}

local function good()
	return {
		name = "fuzzed", description = "Fuzzed", rows = 3, symbols = {"a", "b", "wild", "scatter", "bonus"},
		lines = {{0, 0, 0}, {-1, 0, 1}}, linebuttons = {1, 2}, betbuttons = {1, 5}, half_stops_weight = 3,
		matches = {{5, "a", {"a", "b"}, "*"}}, runs = {b = {[3] = 4}}, runs_at_bet = {[5] = {b = {[3] = 20}}},
		wild_multiplier = 2, wild_doesnt_match = {b = true}, scatter_pays = {[3] = 2}, min_bonus = 3, maxbalance = 500,
		bonus = ({
			{kind = "free_spins", spins = 2, multiplier = 2},
			{kind = "wheel", prizes = {{2, 1}, {3, 2}}},
			{kind = "pick", prizes = {1, 2, 3}, picks = 2},
		})[random:next(1, 3)],
		progressive = {pool = "p", percent = 1, symbol = "a"}, cutover_frames = 5, win_delay = 1,
		geometry = {reel_sizex = 3, reel_posx = 1, base_user_interface_width = 13},
		paytable_desc = {{"@a", "text"}, "@wrap"}, paylines_desc = {"@1 2"},
	}
end

local function spoil(node)
	local keys = {}
	for key in pairs(node) do
		keys[#keys + 1] = key
	end
	table.sort(keys)
	local key = keys[random:next(1, #keys)]
	if type(node[key]) == "table" and random:next(1, 4) > 1 then
		return spoil(node[key])
	end
	node[key] = NONSENSE[random:next(0, #NONSENSE)]
end

assert(minislots.register_machine(good()))
local outcome = {accepted = 0, refused = 0, faults = {}}
minislots.fuzzed = outcome
for _ = 1, 1000 do
	local definition = good()
	spoil(definition)
	local ran, ok, cause = pcall(minislots.register_machine, definition)
	if ran and ok then
		outcome.accepted = outcome.accepted + 1
		ran, cause = pcall(minislots.formspec, "fuzzed")
	else
		outcome.refused, cause = outcome.refused + 1, cause or ok
	end
	if not ran or cause:find("fault in Minislots") then
		table.insert(outcome.faults, tostring(cause))
	end
end
