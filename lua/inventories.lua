-- Changes players' inventories, reports changes to the cash slot, and registers the voucher item.

---@type minislots.Dispatcher, minislots.EffectHandlers, minislots.PlayerRefs
local dispatcher, handlers, player_refs = ...

local S = core.get_translator("minislots")

local CASH_LIST = "minislots_cash"

---@param effect minislots.ChangeInventoryEffect
function handlers.change_inventory(effect)
	local player = core.get_player_by_name(effect.player)
	local inventory = player:get_inventory()
	for _, change in ipairs(effect.changes) do
		local list, index = change.slot == 0 and CASH_LIST or "main", math.max(change.slot, 1)
		local stack = inventory:get_stack(list, index)
		if stack:is_empty() then
			stack = ItemStack({name = change.item, count = change.count, meta = change.meta})
		else
			stack:set_count(stack:get_count() + change.count)
		end
		inventory:set_stack(list, index, stack)
	end
	player:get_meta():set_string("minislots:stamp", effect.stamp)
end

---@param effect minislots.SetCashSlotEffect
function handlers.set_cash_slot(effect)
	local player = core.get_player_by_name(effect.player)
	local inventory = player and player:get_inventory()
	if inventory and (effect.is_open or inventory:get_size(CASH_LIST) > 0) then
		local leftover = inventory:add_item("main", inventory:get_stack(CASH_LIST, 1))
		inventory:set_size(CASH_LIST, (effect.is_open or not leftover:is_empty()) and 1 or 0)
		inventory:set_stack(CASH_LIST, 1, leftover)
	end
end

core.register_on_player_inventory_action(function(player, _, _, info)
	local is_cash_list = info.to_list == CASH_LIST or info.from_list == CASH_LIST or info.listname == CASH_LIST
	local name = is_cash_list and player_refs.get_real_name(player)
	if name then
		-- Deferred, because the engine is still using the list, which the casino may remove.
		core.after(0, dispatcher.send_event, {kind = "cash_slot_changed", player = name})
	end
end)

core.register_craftitem("minislots:voucher", {
	description = S("Casino voucher"),
	inventory_image = "minislots_voucher.png",
	stack_max = 1,
	groups = {not_in_creative_inventory = 1},
})
