-- Reports what players do, and registers the voucher that they carry.

---@type minislots.Casino
local casino = ...

local S = core.get_translator("minislots")

---@param kind string
---@return fun(player: ObjectRef)
local function reporter(kind)
	return function(player)
		casino.send({kind = kind, player = player:get_player_name()})
	end
end

core.register_on_joinplayer(reporter("join"))
-- First of all: if another callback stops the server, the engine still saves the inventory that has not been checked.
table.insert(core.registered_on_joinplayers, 1, table.remove(core.registered_on_joinplayers))
core.register_on_leaveplayer(reporter("leave"))
core.register_on_dieplayer(reporter("died"))

core.register_on_priv_revoke(function(name, _, privilege)
	if privilege == "interact" then
		casino.send({kind = "interact_revoked", player = name})
	end
	-- Otherwise the engine skips the remaining callbacks.
	return true
end)

core.register_on_player_inventory_action(function(player, _, _, info)
	local list = "minislots_cash"
	local name = (info.to_list == list or info.from_list == list or info.listname == list) and casino.name_of(player)
	if name then
		-- The engine is still using the list, which the casino may remove.
		core.after(0, casino.send, {kind = "tray", player = name})
	end
end)

core.register_craftitem("minislots:voucher", {
	description = S("Casino voucher"),
	inventory_image = "minislots_voucher.png",
	stack_max = 1,
	groups = {not_in_creative_inventory = 1},
})
