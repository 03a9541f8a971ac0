-- The hall's procedural textures.

local SIZE = 32
local CENTER = (SIZE - 1) / 2

local GOLD, NAVY, TEAL = {214, 170, 78}, {24, 28, 62}, {16, 66, 70}
local WOOD, IVORY, GLOW, VELVET = {70, 38, 26}, {232, 220, 192}, {255, 240, 190}, {140, 22, 36}

---@param color number[]
---@param factor number
---@return number[]
local function scale_color(color, factor)
	return {color[1] * factor, color[2] * factor, color[3] * factor}
end

---@param from number[]
---@param to number[]
---@param ratio number
---@return number[]
local function mix_colors(from, to, ratio)
	local result = {}
	for channel = 1, 3 do
		result[channel] = from[channel] + (to[channel] - from[channel]) * math.max(0, math.min(1, ratio))
	end
	return result
end

---Calls `shader` for each pixel, with its x and y distances from the tile's center, its row and its column.
---@param noise number the maximum random darkening of a pixel, from 0 to 1
---@param shader fun(dx: number, dy: number, row: integer, column: integer): number[]
---@return string
local function render_texture(noise, shader)
	local random, data = PcgRandom(7), {}
	for row = 0, SIZE - 1 do
		for column = 0, SIZE - 1 do
			local color = shader(math.abs(column - CENTER), math.abs(row - CENTER), row, column)
			color = scale_color(color, 1 - noise * random:next(0, 100) / 100)
			table.insert(data, {r = math.min(255, color[1]), g = math.min(255, color[2]), b = math.min(255, color[3])})
		end
	end
	return "[png:" .. core.encode_base64(core.encode_png(SIZE, SIZE, data))
end

return {
	marble = render_texture(0.03, function(dx, dy, row, column)
		local vein = math.abs(math.sin((row + column * 0.6 + 3 * math.sin(column / 4)) / 7)) < 0.06
		return math.max(dx, dy) > 15 and scale_color(GOLD, 0.7) or scale_color({38, 34, 38}, vein and 1.6 or 1)
	end),
	wainscot = render_texture(0.08, function(dx, _, row)
		local frame = math.max(dx - 11.5, math.abs(row - 17) - 10)
		if row < 3 then
			return scale_color(GOLD, 1.1 - row * 0.2)
		end
		return scale_color(WOOD, frame == 0 and 1.5 or frame == -1 and 0.6 or frame < 0 and 0.9 or 1.1)
	end),
	wallpaper = render_texture(0.04, function(dx, _, row)
		-- Rows of overlapping fans.
		local radius = math.sqrt((row < 16 and dx or 16 - dx) ^ 2 + (16 - row % 16) ^ 2)
		if radius > 16.5 then
			radius = math.sqrt((row < 16 and 16 - dx or dx) ^ 2 + (row % 16) ^ 2) * 0.5
		end
		return radius > 15.4 and mix_colors(TEAL, GOLD, 0.45) or scale_color(TEAL, 0.8 + radius / 50)
	end),
	curtain = render_texture(0.03, function(_, _, _, column)
		local angle = column / SIZE * 2 * math.pi
		return scale_color(VELVET, 0.72 + 0.22 * math.sin(3 * angle) + 0.08 * math.sin(5 * angle + 1))
	end),
	pillar = render_texture(0.02, function(dx)
		return dx > 14 and GOLD or scale_color(IVORY, 0.9 + 0.1 * math.cos(dx * math.pi / 2.8))
	end),
	brass = render_texture(0.03, function(_, dy)
		return scale_color(GOLD, 0.85 + 0.18 * math.cos(dy * math.pi / 5))
	end),
	ceiling = render_texture(0.02, function(dx, dy)
		local ring = math.max(dx, dy)
		return ring == 12.5 and GOLD or scale_color(IVORY, ring > 13 and 1 or ring > 11 and 0.78 or 0.9)
	end),
	board = render_texture(0.1, function()
		return scale_color(NAVY, 0.6)
	end),
	bulbs = render_texture(0, function(dx, dy)
		return mix_colors(GLOW, scale_color(GOLD, 0.9), (math.sqrt((dx - 8) ^ 2 + (dy - 8) ^ 2) - 3) / 4)
	end),
	glass = render_texture(0, function(dx, dy)
		return mix_colors(GLOW, GOLD, (dx * dx + dy * dy) / 900)
	end),
}
