-- The cover over the front of a cabinet that is closed or out of order, and the polling of statuses that can change.

---@type minislots.Dispatcher, minislots.EffectHandlers, minislots.Entities
local dispatcher, handlers, entities = ...

-- Seconds between two polls.
local POLL_INTERVAL = 2
-- The largest number of cabinets in one poll.
local POLL_BATCH_SIZE = 8

---By the hash of the cabinet's position.
---@type table<integer, {object: ObjectRef, texture: string, mesh: string}>
local covers = {}
---The positions to poll, in order, and the set of their hashes.
---@type minislots.Pos[], table<integer, boolean?>
local poll_queue, is_queued = {}, {}
local is_poll_scheduled = false

entities.register_decoration("minislots:cover", {use_texture_alpha = true, visual_size = {x = 10, y = 10, z = 10}})

---Each answer queues its cabinet again. The LBM reports a cabinet in an inactive block when that block becomes active.
local function poll_cabinets()
	for _ = 1, math.min(#poll_queue, POLL_BATCH_SIZE) do
		local pos = table.remove(poll_queue, 1)
		is_queued[core.hash_node_position(pos)] = nil
		if core.compare_block_status(pos, "active") then
			dispatcher.send_event({kind = "cabinet_loaded", pos = pos})
		end
	end
	is_poll_scheduled = poll_queue[1] ~= nil
	if is_poll_scheduled then
		core.after(POLL_INTERVAL, poll_cabinets)
	end
end

---@param pos minislots.Pos
---@param hash integer
local function queue_poll(pos, hash)
	if not is_queued[hash] then
		is_queued[hash], poll_queue[#poll_queue + 1] = true, pos
	end
	if not is_poll_scheduled then
		is_poll_scheduled = true
		core.after(POLL_INTERVAL, poll_cabinets)
	end
end

---@param pos minislots.Pos
---@param hash integer
---@param texture string? nil removes the cover
local function set_cover(pos, hash, texture)
	local node_mesh = (core.registered_nodes[core.get_node(pos).name] or {}).mesh
	local mesh = texture and node_mesh and node_mesh:gsub("%.obj$", "_cover.obj")
	local cover = covers[hash]
	if cover and (cover.texture ~= texture or cover.mesh ~= mesh or not cover.object:get_pos()) then
		cover.object:remove()
		covers[hash] = nil
	end
	local object = mesh and not covers[hash] and core.add_entity(pos, "minislots:cover")
	if object and texture and mesh then
		object:set_properties({mesh = mesh, textures = {texture}})
		covers[hash] = {object = object, texture = texture, mesh = mesh}
	end
	if covers[hash] then
		entities.align_with_node(covers[hash].object, pos)
	end
end

---@param effect minislots.SetCabinetStatusEffect
function handlers.set_cabinet_status(effect)
	local hash = core.hash_node_position(effect.pos)
	set_cover(effect.pos, hash, effect.status ~= "open" and "minislots_default_cabinet_" .. effect.status .. ".png" or nil)
	if effect.is_polled then
		queue_poll(effect.pos, hash)
	end
end
