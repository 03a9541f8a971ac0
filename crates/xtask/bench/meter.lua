-- Times every callback of the mods whose names start with "minislots", by the CPU clock of the server's thread.

local bench, ffi = ...

ffi.cdef("int clock_gettime(int clock, long *seconds_and_nanoseconds);")
local THREAD_CPU_CLOCK = 3
local timespec = ffi.new("long[2]")

---@return number microseconds
local function read_cpu_microseconds()
	ffi.C.clock_gettime(THREAD_CPU_CLOCK, timespec)
	return tonumber(timespec[0]) * 1e6 + tonumber(timespec[1]) / 1e3
end

-- In microseconds: the CPU time of all calls, and the maximum CPU time and off-CPU time of one call.
local total_cpu, max_cpu, max_blocked = 0, 0, 0
local call_count = 0
local is_measuring = false

---@param wall_start number
---@param cpu number
local function finish_measurement(wall_start, cpu, ...)
	cpu = read_cpu_microseconds() - cpu
	is_measuring, call_count = false, call_count + 1
	total_cpu, max_cpu = total_cpu + cpu, math.max(max_cpu, cpu)
	max_blocked = math.max(max_blocked, core.get_us_time() - wall_start - cpu)
	return ...
end

---@param func function
---@return function
function bench.instrument(func)
	return function(...)
		if is_measuring then
			return func(...)
		end
		is_measuring = true
		-- A warm-up read loads the clock's own code into the CPU cache.
		read_cpu_microseconds()
		return finish_measurement(core.get_us_time(), read_cpu_microseconds(), func(...))
	end
end

-- The instrumentation overhead is measured on an empty callback and subtracted from the total.
local empty_callback, overhead_total, overhead_samples = bench.instrument(function() end), 0, 0
core.register_globalstep(function()
	local previous_total = total_cpu
	empty_callback()
	overhead_total, overhead_samples = overhead_total + total_cpu - previous_total, overhead_samples + 1
	total_cpu, call_count = previous_total, call_count - 1
end)

---Returns `{total_cpu, max_cpu, max_blocked}` since the previous call, and resets them.
---@return number[]
function bench.take()
	local timings = {total_cpu - call_count * overhead_total / math.max(overhead_samples, 1), max_cpu, max_blocked}
	total_cpu, max_cpu, max_blocked, call_count, overhead_total, overhead_samples = 0, 0, 0, 0, 0, 0
	return timings
end

---@param mod string?
---@return boolean
local function is_casino_mod(mod)
	return mod ~= nil and mod:find("^minislots") ~= nil
end

---@param func function
---@return boolean
local function is_casino_function(func)
	return is_casino_mod(debug.getinfo(func, "S").source:match(".*mods/([^/]+)/"))
end

local original_after = core.after
function core.after(seconds, func, ...) -- luacheck: ignore 122
	return original_after(seconds, (is_measuring or is_casino_function(func)) and bench.instrument(func) or func, ...)
end

---@param callbacks table a list of callbacks, or of definitions that hold some
local function instrument_all(callbacks)
	for key, entry in pairs(callbacks) do
		local origin = core.callback_origins[entry]
		if origin and is_casino_mod(origin.mod) then
			callbacks[key] = bench.instrument(entry)
			core.callback_origins[callbacks[key]] = origin -- luacheck: ignore 122
		elseif type(entry) == "table" and is_casino_mod(rawget(entry, "mod_origin")) then
			for field, value in pairs(entry) do
				if type(value) == "function" then
					rawset(entry, field, bench.instrument(value))
				end
			end
		end
	end
end

local load_start = read_cpu_microseconds()
core.register_on_mods_loaded(function()
	-- This equals the casino's load time only if the casino is the only mod that loads after this one.
	bench.load_microseconds = read_cpu_microseconds() - load_start
	for _, name in ipairs({"items", "entities", "lbms", "abms", "chatcommands", "globalsteps"}) do
		instrument_all(core["registered_" .. name])
	end
	for name, callbacks in pairs(core) do
		if name:find("^registered_on_") and type(callbacks) == "table" then
			instrument_all(callbacks)
		end
	end
end)
