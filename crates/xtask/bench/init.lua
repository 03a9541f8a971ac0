-- The server's side of `cargo xtask bench`.
-- luacheck: globals bench

local path = core.get_modpath("bench")
local insecure = assert(core.request_insecure_environment(), "bench must be a trusted mod")

bench = {}

assert(loadfile(path .. "/adapter.lua"))(bench)
if core.settings:get_bool("bench.meter", true) then
	assert(loadfile(path .. "/meter.lua"))(bench, insecure.require("ffi"))
end
