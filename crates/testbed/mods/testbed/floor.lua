-- A floor at y = 0.

core.register_node("testbed:floor", {
	description = "Floor",
	tiles = {"[combine:16x16^[noalpha^[colorize:#707078:255"},
	is_ground_content = false,
})

core.register_on_generated(function(min_pos, max_pos)
	if min_pos.y > 0 or max_pos.y < 0 then
		return
	end
	local voxel_manip = VoxelManip()
	local from, to = vector.new(min_pos.x, 0, min_pos.z), vector.new(max_pos.x, 0, max_pos.z)
	local min_edge, max_edge = voxel_manip:read_from_map(from, to)
	local data, floor_id = voxel_manip:get_data(), core.get_content_id("testbed:floor")
	for index in VoxelArea:new({MinEdge = min_edge, MaxEdge = max_edge}):iterp(from, to) do
		data[index] = floor_id
	end
	voxel_manip:set_data(data)
	voxel_manip:write_to_map(false)
end)

---Calls `callback` once the map around the origin is loaded.
---@param callback fun()
return function(callback)
	core.after(0, core.emerge_area, vector.new(-32, -16, -32), vector.new(47, 31, 47), function(_, _, remaining)
		if remaining == 0 then
			callback()
		end
	end)
end
