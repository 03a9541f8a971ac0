-- The item names, stack size, inventory size and digging groups of VoxeLibre and Mineclonia.

for _, name in ipairs({
	"mcl_core:emerald", "mcl_core:emeraldblock", "mcl_core:iron_ingot", "mcl_core:gold_ingot", "mcl_core:goldblock",
	"mcl_core:glass", "mcl_core:junglewood", "mcl_tools:pick_iron", "mcl_wool:green", "mcl_dye:red",
	"mesecons:wire_00000000_off",
}) do
	local description = name:match(":(.*)"):gsub("^.", string.upper)
	local groups = {wood = name:find("wood") and 1}
	core.register_craftitem(":" .. name, {description = description, stack_max = 64, groups = groups})
end
core.register_alias("mesecons:redstone", "mesecons:wire_00000000_off")

local emerald_row = {"mcl_core:emerald", "mcl_core:emerald", "mcl_core:emerald"}
core.register_craft({output = "mcl_core:emeraldblock", recipe = {emerald_row, emerald_row, emerald_row}})
core.register_craft({output = "mcl_core:emerald 9", recipe = {{"mcl_core:emeraldblock"}}})

core.register_on_joinplayer(function(player)
	player:get_inventory():set_size("main", 36)
end)

-- As in VoxeLibre, every node that is not in `unbreakable` can be dug, and instantly if it has no hardness.
core.override_item("", {tool_capabilities = {groupcaps = {handy_dig = {times = {0, 3}, uses = 0}}}})
core.register_on_mods_loaded(function()
	for name, definition in pairs(core.registered_nodes) do
		if name:find(":") and not definition.groups.unbreakable then
			local groups = table.copy(definition.groups)
			groups.handy_dig = definition._mcl_hardness and 2 or 1
			core.override_item(name, {diggable = true, groups = groups})
		end
	end
end)
