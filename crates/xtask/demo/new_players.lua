-- Gives each new player admin privileges and banknotes.

local starting_stacks = {
	"currency:minegeld_100 20", "currency:minegeld_50 20", "currency:minegeld_10 50", "currency:minegeld 99",
}

local has_currency = core.get_modpath("currency") ~= nil
-- The item that is money in a game without `currency`.
local fallback_item = core.registered_items["mcl_core:emerald"] or core.registered_items["default:gold_ingot"]

if not has_currency and fallback_item then
	starting_stacks = {fallback_item.name .. " 64", fallback_item.name .. " 64"}
elseif not has_currency then
	starting_stacks = {}
	for index, value in ipairs({100, 10, 1}) do
		local name = "minislots_demo:note_" .. value
		core.register_craftitem(name, {
			description = value .. " Mg",
			inventory_image = "[combine:16x16:0,4=" .. "\\[combine\\:16x8\\^\\[noalpha\\^\\[colorize\\:"
				.. ({"#d9b44a", "#5fa8d3", "#7fbf7f"})[index] .. "\\:255",
			stack_max = 1000,
		})
		local api = rawget(_G, "minislots") or {}
		if api.register_money then
			api.register_money(name, value)
		end
		table.insert(starting_stacks, name .. " 50")
	end
end

core.register_on_newplayer(function(player)
	local privileges = {}
	for name in pairs(core.registered_privileges) do
		privileges[name] = true
	end
	-- The creative inventory would hide the notes.
	privileges.creative = nil
	core.set_player_privs(player:get_player_name(), privileges)
	-- The first slot stays empty, because a click on a machine with notes in hand deposits them.
	for index, stack in ipairs(starting_stacks) do
		player:get_inventory():set_stack("main", index + 1, stack)
	end
end)
