-- Acknowledges a scripted player's `sync` once the effects of its earlier actions have been sent.

local new_requests, due_requests = {}, {}

-- The handler registered last runs first, so no other mod sees the field.
core.register_on_mods_loaded(function()
	core.register_on_player_receive_fields(function(player, _, fields)
		if fields.testbed_sync then
			new_requests[player:get_player_name()] = fields.testbed_sync
			return true
		end
	end)
end)

-- Inventories and nodes are sent at the end of a step, so the acknowledgement is deferred by one step.
core.register_globalstep(function()
	for name, sync_id in pairs(due_requests) do
		core.chat_send_player(name, "testbed_sync " .. sync_id)
	end
	new_requests, due_requests = {}, new_requests
end)
