-- The server's side of crates/testbed.

local mod_path = core.get_modpath("testbed")
-- The RPC files are outside the world directory, which a test may copy, fill or lock.
local insecure = assert(core.request_insecure_environment(), "testbed must be a trusted mod")

testbed = {}

---@param name string
---@param stack string
function testbed.give(name, stack)
	local player = assert(core.get_player_by_name(name), name .. " is not connected")
	assert(ItemStack(stack):is_known(), stack .. " is not a registered item")
	assert(player:get_inventory():add_item("main", stack):is_empty(), stack .. " does not fit in the inventory")
end

---@param name string
---@param privileges string
function testbed.grant(name, privileges)
	local granted = core.get_player_privs(name)
	for privilege in pairs(core.string_to_privs(privileges)) do
		granted[privilege] = true
	end
	core.set_player_privs(name, granted)
end

dofile(mod_path .. "/rejoin.lua")
dofile(mod_path .. "/sync.lua")
local emerge_spawn_area = dofile(mod_path .. "/floor.lua")
local poll_request = assert(loadfile(mod_path .. "/rpc.lua"))(insecure, dofile(mod_path .. "/json.lua"))
emerge_spawn_area(function()
	core.register_globalstep(poll_request)
end)
