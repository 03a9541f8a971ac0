-- Answers privilege queries. Every stake needs `interact`, and the engine reads its database for each query, so that
-- one privilege is cached for connected players.

---@type table<string, true>
local has_interact = {}

-- Authentication handlers must call this after they change a privilege.
local notify_authentication_modified = core.notify_authentication_modified
function core.notify_authentication_modified(...) -- luacheck: ignore 122
	has_interact = {}
	return notify_authentication_modified(...)
end

core.register_on_leaveplayer(function(player)
	has_interact[player:get_player_name()] = nil
end)

---@param name string
---@param privilege string
---@return boolean
return function(name, privilege)
	if privilege == "interact" and has_interact[name] then
		return true
	end
	local is_granted = core.check_player_privs(name, privilege)
	if is_granted and privilege == "interact" and core.get_player_by_name(name) then
		has_interact[name] = true
	end
	return is_granted
end
