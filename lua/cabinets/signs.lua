-- The sign entity above a cabinet that has a jackpot pool.

---@type minislots.Dispatcher, minislots.EffectHandlers, minislots.Entities
local dispatcher, handlers, entities = ...

-- Seconds between checks for signs that the engine or another mod has removed.
local CHECK_INTERVAL = 2
-- Seconds between two queued updates.
local UPDATE_INTERVAL = 0.2

---By the hash of the cabinet's position.
---@type table<integer, {object: ObjectRef, pos: minislots.Pos, node: string, is_queued: boolean?}>
local signs = {}

entities.register_decoration("minislots:sign", {glow = 14})

---@param hash integer
local function remove_sign(hash)
	signs[hash].object:remove()
	signs[hash] = nil
end

---Applies `view` and the cabinet's rotation to a sign, or removes the sign if the cabinet is gone.
---@param hash integer
---@param view minislots.SignView
local function update_sign(hash, view)
	local sign = signs[hash]
	local node = core.get_node(sign.pos)
	if node.name ~= view.node then
		remove_sign(hash)
		return
	elseif not sign.object:get_pos() then
		return
	end
	local size = {x = view.scale, y = view.scale, z = view.scale}
	sign.object:set_properties({mesh = view.mesh, textures = view.textures, visual_size = size})
	entities.align_with_node(sign.object, sign.pos)
end

---By the cabinet's node name.
---@type table<string, minislots.SignView>
local latest_views = {}
---The hashes of the signs that do not show their latest view yet.
---@type integer[]
local update_queue = {}

---Each update is sent to every player in range, so signs are updated one at a time.
local function update_next_sign()
	local hash = table.remove(update_queue, 1)
	if signs[hash] then
		signs[hash].is_queued = false
		update_sign(hash, latest_views[signs[hash].node])
	end
	if update_queue[1] then
		core.after(UPDATE_INTERVAL, update_next_sign)
	end
end

---@param node_name string
local function queue_updates(node_name)
	local was_idle = not update_queue[1]
	for hash, sign in pairs(signs) do
		if sign.node == node_name and not sign.is_queued then
			sign.is_queued, update_queue[#update_queue + 1] = true, hash
		end
	end
	if was_idle and update_queue[1] then
		update_next_sign()
	end
end

local is_check_scheduled = false

---/clearobjects removes an entity without a callback, and so does a voxel manipulator with a node.
local function check_signs()
	local stale_positions = {}
	for hash, sign in pairs(signs) do
		if not sign.object:get_pos() or core.get_node(sign.pos).name ~= sign.node then
			stale_positions[#stale_positions + 1] = sign.pos
			remove_sign(hash)
		end
	end
	for _, pos in ipairs(stale_positions) do
		-- The LBM reports a cabinet in an inactive block when that block becomes active.
		if core.compare_block_status(pos, "active") then
			dispatcher.send_event({kind = "cabinet_loaded", pos = pos})
		end
	end
	is_check_scheduled = next(signs) ~= nil
	if is_check_scheduled then
		core.after(CHECK_INTERVAL, check_signs)
	end
end

---@param pos minislots.Pos the cabinet's position
---@param view minislots.SignView?
local function replace_sign(pos, view)
	local hash = core.hash_node_position(pos)
	local sign = signs[hash]
	if sign and view and sign.node == view.node and sign.object:get_pos() then
		-- A polled cabinet is reported repeatedly, and its amount changes only with the rate-limited updates.
		entities.align_with_node(sign.object, pos)
		return
	elseif sign then
		remove_sign(hash)
	end
	local object = view and core.add_entity(vector.offset(pos, 0, 2 * view.scale - 0.5, 0), "minislots:sign")
	if view and object then
		signs[hash] = {object = object, pos = pos, node = view.node}
		update_sign(hash, view)
		if not is_check_scheduled then
			is_check_scheduled = true
			core.after(CHECK_INTERVAL, check_signs)
		end
	end
end

---@param effect minislots.SetSignEffect
function handlers.set_sign(effect)
	local view = effect.sign
	if view then
		latest_views[view.node] = view
	end
	if effect.pos then
		replace_sign(effect.pos, view)
	elseif view then
		queue_updates(view.node)
	end
end
