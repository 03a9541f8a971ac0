-- The engine's default hand can dig almost no nodes.
local capability = {times = {1, 1, 1}, uses = 0, maxlevel = 3}
core.override_item("", {
	tool_capabilities = {
		groupcaps = {cracky = capability, choppy = capability, crumbly = capability, oddly_breakable_by_hand = capability},
	},
})
