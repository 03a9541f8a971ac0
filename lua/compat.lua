-- Integration with games and other mods, all of which are optional.

---@class minislots.Compat
local compat = {}

---Recipe materials by role. The first registered item of each list is used: Minetest Game's, then those of Mineclonia
---and VoxeLibre. The mods that register them are in `optional_depends`.
local MATERIALS = {
	steel = {"default:steel_ingot", "mcl_core:iron_ingot"},
	glass = {"default:glass", "mcl_core:glass"},
	circuit = {"default:mese_crystal", "mcl_redstone:redstone", "mesecons:redstone"},
	gold = {"default:gold_ingot", "mcl_core:gold_ingot"},
	gold_block = {"default:goldblock", "mcl_core:goldblock"},
	pickaxe = {"default:pick_steel", "mcl_tools:pick_iron"},
	wood = {"group:wood"},
	jungle_wood = {"default:junglewood", "mcl_trees:wood_jungle", "mcl_core:junglewood"},
	wool = {"wool:green", "mcl_wool:green"},
	dye = {"dye:red", "mcl_dyes:red", "mcl_dye:red"},
	any_wool = {"group:wool"},
}
for _, color in ipairs({"red", "blue", "green", "pink", "yellow"}) do
	MATERIALS["dye_" .. color] = {"dye:" .. color, "mcl_dyes:" .. color, "mcl_dye:" .. color}
end

---@param center string a role
---@return string[][]
local function create_cabinet_grid(center)
	return {{"steel", "glass", "steel"}, {"steel", center, "steel"}, {"steel", "circuit", "steel"}}
end

---The grid of roles for each output item.
local RECIPES = {
	["minislots:golden7s"] = create_cabinet_grid("gold"),
	["minislots:golden7s_deluxe"] = create_cabinet_grid("gold_block"),
	["minislots:crazy_monkey"] = create_cabinet_grid("jungle_wood"),
	["minislots:deep_mine"] = create_cabinet_grid("pickaxe"),
	["minislots:jacks_or_better"] = create_cabinet_grid("wool"),
	["minislots:deuces_wild"] = create_cabinet_grid("dye"),
	["minislots:blackjack"] = {{"wool", "wool", "wool"}, {"wood", "gold", "wood"}, {"wood", "wood", "wood"}},
}

-- Minetest Game digs by the first two groups, and Mineclonia and VoxeLibre by the next two.
local CABINET_GROUPS = {cracky = 2, oddly_breakable_by_hand = 1, pickaxey = 1, handy = 1, deco_block = 1}
-- VoxeLibre overrides `diggable = false` for a node that is not in `unbreakable`.
local STATION_GROUPS = {unbreakable = 1, immovable = 1}
-- In Mineclonia and VoxeLibre: 3 s by hand, and the values of bedrock.
local CABINET_HARDNESS, STATION_HARDNESS, STATION_BLAST_RESISTANCE = 2, -1, 3600000

---@return boolean
function compat.is_original_mod_enabled()
	return core.get_modpath("minislots_engine") ~= nil
end

---@return table?
local function get_metal_sounds()
	local sounds_mod = rawget(_G, "mcl_sounds") or rawget(_G, "default")
	return sounds_mod and sounds_mod.node_sound_metal_defaults and sounds_mod.node_sound_metal_defaults()
end

---Registers a node that pistons and movestones cannot move.
---@param name string
---@param definition table
---@param groups table<string, integer> added to `definition.groups`
local function register_immovable_node(name, definition, groups)
	for group, rating in pairs(groups) do
		definition.groups[group] = rating
	end
	definition.groups.unmovable_by_piston = 1
	core.register_node(":" .. name, definition)
	if core.get_modpath("mesecons_mvps") then
		mesecon.register_mvps_stopper(name)
	end
end

---Registers a node that can be dug by hand in every supported game.
---@param name string
---@param definition table
function compat.register_cabinet_node(name, definition)
	definition.sounds = get_metal_sounds()
	definition._mcl_hardness, definition._mcl_blast_resistance = CABINET_HARDNESS, CABINET_HARDNESS
	-- A jumpdrive calls no `on_construct`, and clears the source area after this callback.
	function definition.on_movenode(_, target_pos)
		core.after(0, definition.on_construct, target_pos)
	end
	register_immovable_node(name, definition, CABINET_GROUPS)
end

---Registers a node that no tool, mob or explosion of a supported game can remove.
---@param name string
---@param definition table
function compat.register_station_node(name, definition)
	definition._mcl_hardness, definition._mcl_blast_resistance = STATION_HARDNESS, STATION_BLAST_RESISTANCE
	register_immovable_node(name, definition, STATION_GROUPS)
end

---@param role string a key of `MATERIALS`, or an item name
---@return string? item
local function find_material(role)
	for _, item in ipairs(MATERIALS[role] or {role}) do
		if item:find("^group:") or core.registered_items[item] then
			return core.registered_aliases[item] or item
		end
	end
	return nil
end

---@param grid string[][] roles, or "" for an empty cell
---@return string[][]? items nil if the game has no item for a role
local function resolve_grid(grid)
	local items = table.copy(grid)
	for _, row in ipairs(items) do
		for column, role in ipairs(row) do
			row[column] = role == "" and "" or find_material(role)
			if not row[column] then
				return nil
			end
		end
	end
	return items
end

---Registers a recipe if its output and materials are registered.
---@param output string an item name, optionally with a count
---@param grid string[][] roles
function compat.register_recipe(output, grid)
	local recipe = core.registered_items[output:match("%S+")] and resolve_grid(grid)
	if recipe then
		core.register_craft({output = output, recipe = recipe})
	end
end

function compat.register_recipes()
	for output, grid in pairs(RECIPES) do
		compat.register_recipe(output, grid)
	end
end

core.register_on_mods_loaded(function()
	-- A station's position is in the ledger, so a jumpdrive must refuse an area that contains part of one.
	local jumpdrive = rawget(_G, "jumpdrive")
	if jumpdrive and jumpdrive.blacklist then
		table.insert(jumpdrive.blacklist, "group:minislots_station")
	end
	-- Pistons also push entities, such as the sign above a cabinet.
	for name, prototype in pairs(core.registered_entities) do
		if name:find("^minislots:") then
			prototype._mcl_pistons_unmovable = true
			if core.get_modpath("mesecons_mvps") and mesecon.register_mvps_unmov then
				mesecon.register_mvps_unmov(name)
			end
		end
	end
end)

return compat
