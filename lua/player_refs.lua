-- Helpers for the objects that the engine and other mods pass to callbacks as the acting player.

---@class minislots.PlayerRefs
local player_refs = {}

---Returns the name of `object` if it is a real player. A fake player, such as a deployer, reports its owner's name.
---@param object any
---@return string?
function player_refs.get_real_name(object)
	local name = type(object) == "userdata" and object.get_player_name and object:get_player_name()
	return name and core.get_player_by_name(name) == object and name or nil
end

---Runs `action`, and then updates `stack` from the wielded item. The engine writes `stack` back after a right click,
---which would otherwise restore any money that `action` removed.
---@param clicker any
---@param stack ItemStack?
---@param action fun()
---@return ItemStack?
function player_refs.sync_wielded_stack(clicker, stack, action)
	local is_wielded = stack and player_refs.get_real_name(clicker)
		and stack:to_string() == clicker:get_wielded_item():to_string()
	action()
	if stack and is_wielded then
		stack:replace(clicker:get_wielded_item())
	end
	return stack
end

return player_refs
