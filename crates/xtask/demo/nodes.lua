-- Registers the hall's nodes.

local textures = ...

---@param name string
---@param definition table
local function register_node(name, definition)
	definition.description = name:gsub("^.", string.upper)
	definition.tiles = definition.tiles or {textures[name]}
	definition.groups = {cracky = 1}
	definition.is_ground_content = false
	core.register_node("minislots_demo:" .. name, definition)
end

for _, name in ipairs({"marble", "wainscot", "wallpaper", "curtain", "pillar", "brass", "board"}) do
	register_node(name, {})
end

-- Lamps have a short range, so the ceiling propagates sunlight to light the hall evenly.
register_node("ceiling", {paramtype = "light", sunlight_propagates = true, light_source = 1})

---@param name string
---@param texture string
---@param boxes number[][]?
local function register_light_fixture(name, texture, boxes)
	register_node(name, {
		tiles = {textures[texture]},
		drawtype = boxes and "nodebox",
		node_box = boxes and {type = "fixed", fixed = boxes},
		paramtype = "light",
		sunlight_propagates = true,
		light_source = texture ~= "brass" and core.LIGHT_MAX or 0,
	})
end

---A node box centered on the node's vertical axis.
---@return number[]
local function create_box(radius, bottom, top)
	return {-radius, bottom, -radius, radius, top, radius}
end

register_light_fixture("bulbs", "bulbs")
register_light_fixture("rod", "brass", {
	create_box(0.04, -0.5, 0.5), create_box(0.25, 0.42, 0.5), create_box(0.75, -0.5, -0.42),
})
register_light_fixture("chandelier", "glass", {
	create_box(0.7, 0.2, 0.5), create_box(0.48, -0.1, 0.2), create_box(0.26, -0.4, -0.1),
})
register_light_fixture("post", "brass", {
	create_box(0.04, -0.5, 1.1), create_box(0.2, -0.5, -0.42), create_box(0.12, 1.04, 1.1),
})
register_light_fixture("lamp", "glass", {
	create_box(0.14, 0.1, 0.25), create_box(0.22, 0.25, 0.4), create_box(0.3, 0.4, 0.5),
})
