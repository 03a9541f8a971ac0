-- The hall: 45 by 35 nodes inside, and 9 high. Its floor is free from z = 2 back, and beside the machines.

local min_pos, max_pos = vector.new(-23, 0, -26), vector.new(23, 10, 10)

local SIGN = {
	"### ### ### # #   # ###",
	"#   # # #   # ##  # # #",
	"#   ### ### # # # # # #",
	"#   # #   # # #  ## # #",
	"### # # ### # #   # ###",
}
local SIGN_TOP, SIGN_LEFT = 8, -11

---@return string
local function get_floor_node(x, z)
	local wall_distance = math.min(x - min_pos.x, max_pos.x - x, z - min_pos.z, max_pos.z - z)
	if wall_distance <= 1 or (z == 3 and math.abs(x) <= 13) or (z >= 3 and math.abs(x) == 13) then
		return "marble"
	end
	return z > 3 and math.abs(x) < 13 and "minislots:carpet_block_blue" or "minislots:carpet_block_red"
end

---The wall behind the machines.
---@return string
local function get_sign_wall_node(x, y)
	local line, column = SIGN[SIGN_TOP + 1 - y], x - SIGN_LEFT + 1
	if line and column >= 1 and line:sub(column, column) == "#" then
		return "bulbs"
	end
	return y <= 2 and "curtain" or "board"
end

---@param offset integer the distance from the wall's center
---@return string
local function get_wall_node(offset, y)
	if offset % 6 == 1 then
		return (y == 1 or y == 9) and "brass" or y == 4 and "bulbs" or "pillar"
	end
	return y == 1 and "wainscot" or y == 9 and "brass" or "wallpaper"
end

---@return string?
local function get_light_fixture_node(x, y, z)
	if (x + 4) % 8 == 0 and z % 8 == 2 and z < 8 and z > min_pos.z + 2 then
		return y == 9 and "rod" or y == 8 and "chandelier" or nil
	elseif z == 8 and (math.abs(x) == 6 or math.abs(x) == 12) then
		return y == 1 and "post" or y == 2 and "lamp" or nil
	end
end

---@return string?
local function get_node_name(x, y, z)
	if y == min_pos.y then
		return get_floor_node(x, z)
	elseif y == max_pos.y then
		return "ceiling"
	elseif z == max_pos.z and math.abs(x) < 13 then
		return get_sign_wall_node(x, y)
	elseif z == min_pos.z or z == max_pos.z then
		return get_wall_node(math.abs(x), y)
	elseif x == min_pos.x or x == max_pos.x then
		return get_wall_node(z + 9, y)
	end
	return get_light_fixture_node(x, y, z)
end

---Places the mod's own building blocks.
local function furnish_hall()
	local function place_node(name, x, y, z, param2)
		core.set_node(vector.new(x, y, z), {name = "minislots:" .. name, param2 = param2})
	end
	for x = -12, 12 do
		place_node("neon_pink", x, 3, max_pos.z - 1)
		place_node("neon_blue", x, 9, max_pos.z - 1)
	end
	-- A cashier's counter on each side of the machines.
	for _, center in ipairs({-16, 16}) do
		place_node("sign", center, 4, max_pos.z - 1, 4)
		for x = center - 2, center + 2 do
			place_node("neon_gold", x, 3, max_pos.z - 1)
			place_node("neon_gold", x, 5, max_pos.z - 1)
			for z = 4, 8 do
				place_node("carpet_block_green", x, 0, z)
			end
		end
		for x = center - 1, center + 1 do
			place_node("cashier_desk", x, 1, 7)
		end
		place_node("stool", center - 2, 1, 6)
		place_node("stool", center + 2, 1, 6)
	end
end

local function build_hall()
	local voxel_manip = VoxelManip()
	local min, max = voxel_manip:read_from_map(min_pos, max_pos)
	local area, data = VoxelArea:new({MinEdge = min, MaxEdge = max}), voxel_manip:get_data()
	for index in area:iterp(min_pos, max_pos) do
		local pos = area:position(index)
		local name = get_node_name(pos.x, pos.y, pos.z)
		data[index] = name and core.get_content_id(name:find(":") and name or "minislots_demo:" .. name) or core.CONTENT_AIR
	end
	voxel_manip:set_data(data)
	voxel_manip:write_to_map()
	furnish_hall()
end

return {min_pos = min_pos, max_pos = max_pos, build_hall = build_hall}
