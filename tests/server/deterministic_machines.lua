-- Machines with deterministic results. They need minislots.allow_player_edge.

local LOSING_REELS = {{"a"}, {"b"}, {"c"}}

local function register_machine(name, fields)
	local definition = {
		name = name, lines = {{0, 0, 0}}, betbuttons = {1, 2},
		cutover_frames = 0, inter_reel_steps = 0, win_delay = 0,
	}
	for key, value in pairs(fields) do
		definition[key] = value
	end
	assert(minislots.register_machine(definition))
end

local function register_bonus_machine(name, fields)
	fields.symbols, fields.min_bonus, fields.runs = {"bonus"}, 3, {bonus = {[3] = 2}}
	register_machine(name, fields)
end

register_machine("sure", {symbols = {"a"}, matches = {{5, "a", "a", "a"}}})
register_machine("slow", {symbols = {"a"}, matches = {{5, "a", "a", "a"}}, cutover_frames = 60})
register_machine("never", {reels = LOSING_REELS, runs = {a = {[3] = 10}}})
register_machine("usual",
	{reels = LOSING_REELS, runs = {a = {[3] = 10}}, cutover_frames = 4, inter_reel_steps = 3})
register_machine("costly", {reels = LOSING_REELS, runs = {a = {[3] = 10}}, betbuttons = {100}})
register_machine("pool",
	{symbols = {"a"}, runs = {a = {[3] = 1}}, progressive = {pool = "test", percent = 0, symbol = "a"}})
register_bonus_machine("free", {bonus = {kind = "free_spins", spins = 2, multiplier = 3}})
register_bonus_machine("wheel", {bonus = {kind = "wheel", prizes = {{7, 1}}}})
register_bonus_machine("pick", {bonus = {kind = "pick", prizes = {4, 4, 4, 4}, picks = 2}})
register_bonus_machine("callback",
	{bonus_mean = 1, initiate_bonus = function(...) return minislots.test_bonus(...) end})
