-- The engine saves a player up to 0.5 s after they leave. Newer versions accept a rejoin before that, with a stale
-- inventory, so it is denied here until then, unless `testbed.hasty_rejoin` is set.

local pending_save = {}

core.register_on_leaveplayer(function(player)
	local name = player:get_player_name()
	pending_save[name] = true
	core.after(0.7, function()
		pending_save[name] = nil
	end)
end)

core.register_on_prejoinplayer(function(name)
	return pending_save[name] and not core.settings:get_bool("testbed.hasty_rejoin") and "not saved yet"
end)
