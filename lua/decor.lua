-- Registers the blocks to build a casino with, and their recipes.

---@type minislots.Dispatcher, minislots.PlayerRefs, minislots.Compat
local dispatcher, player_refs, compat = ...

local S = core.get_translator("minislots")

---@param name string
---@param definition table
---@param count integer how many the recipe makes
---@param grid string[][] the roles of the materials
local function register_block(name, definition, count, grid)
	-- The groups of Minetest Game, and of VoxeLibre and Mineclonia.
	definition.groups = {oddly_breakable_by_hand = 2, choppy = 2, handy = 1, deco_block = 1, minislots_decor = 1}
	definition._mcl_hardness, definition.is_ground_content = 0.8, false
	if definition.drawtype then
		definition.paramtype, definition.sunlight_propagates = "light", true
	end
	core.register_node("minislots:" .. name, definition)
	compat.register_recipe(("minislots:%s %d"):format(name, count), grid)
end

---@param boxes number[][]
---@return table
local function create_node_box(boxes)
	return {type = "fixed", fixed = boxes}
end

for color, descriptions in pairs({
	red = {S("Red casino carpet block"), S("Red casino carpet")},
	blue = {S("Blue casino carpet block"), S("Blue casino carpet")},
	green = {S("Green casino carpet block"), S("Green casino carpet")},
}) do
	local tiles, block = {"minislots_carpet_" .. color .. ".png"}, "minislots:carpet_block_" .. color
	register_block("carpet_block_" .. color, {description = descriptions[1], tiles = tiles}, 8,
		{{"any_wool", "dye_" .. color, "any_wool"}, {"wood", "wood", "wood"}})
	register_block("carpet_" .. color, {
		description = descriptions[2], tiles = tiles,
		drawtype = "nodebox", node_box = create_node_box({{-0.5, -0.5, -0.5, 0.5, -15 / 32, 0.5}}),
	}, 8, {{block, block}})
end

for name, neon in pairs({
	pink = {description = S("Pink neon tube"), dye = "pink", color = "#ff3d9e"},
	blue = {description = S("Blue neon tube"), dye = "blue", color = "#2fb4ff"},
	green = {description = S("Green neon tube"), dye = "green", color = "#35f07a"},
	gold = {description = S("Gold neon tube"), dye = "yellow", color = "#ffb820"},
}) do
	local tube = "minislots_neon.png^[multiply:" .. neon.color
	register_block("neon_" .. name, {
		description = neon.description, tiles = {tube, tube, tube .. "^minislots_neon_core.png"},
		drawtype = "nodebox", node_box = create_node_box({{-0.5, -0.125, 0.3125, 0.5, 0.125, 0.5}}),
		paramtype2 = "facedir", light_source = 12, walkable = false,
	}, 6, {{"glass", "dye_" .. neon.dye, "glass"}, {"", "steel", ""}})
end

local sign_icon = "minislots_sign.png^[verticalframe:2:0"
register_block("sign", {
	description = S("Casino sign"), inventory_image = sign_icon, wield_image = sign_icon,
	tiles = {{
		name = "minislots_sign.png", animation = {type = "vertical_frames", aspect_w = 1, aspect_h = 1, length = 0.8},
	}},
	drawtype = "signlike", visual_scale = 3, use_texture_alpha = "clip",
	paramtype2 = "wallmounted", selection_box = {type = "wallmounted"}, light_source = 12, walkable = false,
}, 1, {{"glass", "dye_yellow", "glass"}, {"steel", "steel", "steel"}})

register_block("stool", {
	description = S("Casino stool"),
	tiles = {"minislots_stool_top.png", "minislots_stool_side.png"},
	drawtype = "nodebox",
	node_box = create_node_box({
		{-0.31, 0.06, -0.22, 0.31, 0.22, 0.22}, {-0.22, 0.06, -0.31, 0.22, 0.22, 0.31},
		{-0.05, -0.45, -0.05, 0.05, 0.06, 0.05}, {-0.22, -0.5, -0.22, 0.22, -0.45, 0.22},
	}),
}, 2, {{"any_wool", "dye_red", "any_wool"}, {"", "steel", ""}, {"", "steel", ""}})

local desk_side = "minislots_desk_side.png"
register_block("cashier_desk", {
	description = S("Cashier's desk"),
	tiles = {"minislots_desk_top.png", desk_side, desk_side, desk_side, desk_side, "minislots_desk_front.png"},
	drawtype = "nodebox", paramtype2 = "facedir", light_source = 5,
	node_box = create_node_box({{-0.5, 0.375, -0.5, 0.5, 0.5, 0.5}, {-0.5, -0.5, -0.4, 0.5, 0.375, 0.5}}),
	on_rightclick = function(_, _, clicker, stack)
		local player = player_refs.get_real_name(clicker)
		return player_refs.sync_wielded_stack(clicker, stack, function()
			if player then
				dispatcher.send_event({kind = "command", player = player, name = "casino", text = ""})
			end
		end)
	end,
}, 1, {{"steel", "any_wool", "steel"}, {"wood", "glass", "wood"}, {"wood", "wood", "wood"}})
