-- Cabinet nodes. They are registered even when the casino is closed, so that placed cabinets are preserved.

---@type minislots.Dispatcher, minislots.PlayerRefs, minislots.Compat
local dispatcher, player_refs, compat = ...

local S = core.get_translator("minislots")

-- The value of `screwdriver.ROTATE_FACE`.
local ROTATE_FACE = 1
local BOXES = {{-0.5, -0.5, -0.5, 0.5, 0.6, 0.5}, {-0.5, 0.6, -0.25, 0.5, 1.5, 0.5}}
local BIG_BOXES = {{-1, -0.5, -0.5, 1, 1.7, 1.5}, {-1, 1.7, 0, 1, 3.5, 1.5}}

---Sends the event `kind` for `object`, if that is a real player.
---@param kind "cabinet_used"|"cabinet_placed"|"cabinet_dig_requested"
---@param object any
---@param pos minislots.Pos
---@return boolean is_allowed
local function send_request(kind, object, pos)
	local player = player_refs.get_real_name(object)
	return player ~= nil and dispatcher.send_event({kind = kind, player = player, pos = pos})
end

---@param pos minislots.Pos
local function send_cabinet_loaded(pos)
	dispatcher.send_event({kind = "cabinet_loaded", pos = pos})
end

---@param pos minislots.Pos
---@return table
local function get_node_definition(pos)
	return core.registered_nodes[core.get_node(pos).name] or {}
end

---@param pos minislots.Pos
---@param clicker any
---@param stack ItemStack?
---@return ItemStack?
local function on_rightclick(pos, _, clicker, stack)
	return player_refs.sync_wielded_stack(clicker, stack, function()
		send_request("cabinet_used", clicker, pos)
	end)
end

---@param height integer in nodes
---@return fun(stack: ItemStack, placer: any, pointed: table): ItemStack
local function create_on_place(height)
	return function(stack, placer, pointed)
		-- `core.place_node` passes no placer. A fake player, such as a deployer, places nothing.
		local name = pointed.type == "node" and (placer == nil and "" or player_refs.get_real_name(placer))
		if not name then
			return stack
		end
		local under_definition = get_node_definition(pointed.under)
		if placer and under_definition.on_rightclick and not placer:get_player_control().sneak then
			return (core.item_place(stack, placer, pointed))
		end
		local base_pos = under_definition.buildable_to and pointed.under or pointed.above
		for y = 1, height - 1 do
			local upper_pos = vector.offset(base_pos, 0, y, 0)
			if core.is_protected(upper_pos, name) then
				core.record_protection_violation(upper_pos, name)
				return stack
			elseif not get_node_definition(upper_pos).buildable_to then
				core.chat_send_player(name, S("This machine needs @1 free blocks of height.", height))
				return stack
			end
		end
		local replaced_node = core.get_node(base_pos)
		local leftover, pos = core.item_place_node(ItemStack(stack), placer, pointed)
		if not pos then
			return stack
		elseif not placer then
			return leftover
		elseif not send_request("cabinet_placed", placer, pos) then
			core.set_node(pos, replaced_node)
			return stack
		end
		-- If the item held a balance, the casino has already removed it from the inventory.
		local wielded_stack = placer:get_wielded_item()
		return wielded_stack:get_count() < stack:get_count() and wielded_stack or leftover
	end
end

---Rotates the cabinet about its vertical axis, if `user` may dig it. Any other `mode` would tilt it.
---@param pos minislots.Pos
---@param node table
---@param user any
---@param mode integer
---@return boolean is_rotated
local function on_rotate(pos, node, user, mode)
	if mode ~= ROTATE_FACE or not send_request("cabinet_dig_requested", user, pos) then
		return false
	end
	core.swap_node(pos, {name = node.name, param2 = (node.param2 + 1) % 4})
	send_cabinet_loaded(pos)
	return true
end

core.register_lbm({
	name = "minislots:cabinets",
	nodenames = {"group:minislots_cabinet"},
	run_at_every_load = true,
	action = send_cabinet_loaded,
})

---One tile for each material of the mesh: the body, the attract lights and the attract reels.
---@param cabinet minislots.Cabinet
---@return (string|table)[]
local function create_tiles(cabinet)
	---@type (string|table)[]
	local tiles = {cabinet.texture, "minislots_blank.png", "minislots_blank.png"}
	for index, tile in ipairs(cabinet.attract_tiles or {}) do
		local width, height = unpack(tile.frame_size)
		local animation = {type = "vertical_frames", aspect_w = width, aspect_h = height, length = tile.seconds}
		tiles[index + 1] = {name = tile.texture, animation = animation}
	end
	return tiles
end

---@param cabinet minislots.Cabinet
return function(cabinet)
	local name = "minislots:" .. cabinet.name
	local box = {type = "fixed", fixed = cabinet.is_big and BIG_BOXES or BOXES}
	compat.register_cabinet_node(name, {
		description = cabinet.description,
		drawtype = "mesh",
		mesh = cabinet.is_big and "minislots_cabinet_big.obj" or "minislots_cabinet.obj",
		tiles = create_tiles(cabinet),
		inventory_image = cabinet.texture .. "^[sheet:4x4:3,1",
		use_texture_alpha = "clip",
		paramtype = "light",
		paramtype2 = "facedir",
		light_source = 9,
		selection_box = box,
		collision_box = box,
		is_ground_content = false,
		groups = {minislots_cabinet = 1},
		node_placement_prediction = "",
		on_rightclick = on_rightclick,
		on_place = create_on_place(cabinet.is_big and 4 or 2),
		on_rotate = on_rotate,
		on_construct = send_cabinet_loaded,
		after_destruct = send_cabinet_loaded,
		on_blast = function() end,
		-- For tools that place nodes without on_place: the placer owns the cabinet, not the server.
		after_place_node = function(pos, placer)
			core.get_meta(pos):set_string("owner", placer and placer:get_player_name() or "")
		end,
		can_dig = function(pos, digger)
			return send_request("cabinet_dig_requested", digger, pos)
		end,
		preserve_metadata = function(_, _, fields, drops)
			-- A cabinet of the original mod that could not be imported keeps its balance for a later import.
			local item_fields = fields.minislots_id and {minislots_id = fields.minislots_id}
				or fields.balance and table.copy(fields)
			if drops[1] and item_fields then
				item_fields.formspec = nil
				drops[1]:get_meta():from_table({fields = item_fields})
			end
		end,
	})
end
