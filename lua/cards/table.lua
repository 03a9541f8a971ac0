-- The blackjack table's node, and the card entities on its felt. They are never saved.

---@type fun(cabinet: minislots.Cabinet), minislots.EffectHandlers
local register_cabinet, handlers = ...

local BOXES = {
	{-1.4, 0.15, -0.2, 1.4, 0.35, 0.7}, {-0.9, 0.15, -0.85, 0.9, 0.35, -0.2}, {-0.5, -0.5, -0.3, 0.5, 0.15, 0.45},
}
-- Where a new card appears, relative to the node.
local SHOE_OFFSET = vector.new(0.9, 0.4, 0.53)
-- A client must have an entity before it can interpolate its movement.
local MOVE_DELAY = 0.1
local EMPTY_TEXTURE = "[combine:1x1"

---By the hash of the table's position, and then by the card's id.
---@type table<integer, table<string, {object: ObjectRef, view: minislots.TableCard}>?>
local tables = {}

core.register_entity("minislots:card", {
	initial_properties = {static_save = false, pointable = false, visual = "cube", glow = 12, shaded = false},
	on_activate = function(self)
		self.object:set_armor_groups({immortal = 1})
	end,
	on_blast = function()
		return false, false, {}
	end,
})

---@param effect minislots.SetTableCardsEffect
function handlers.set_table_cards(effect)
	local hash, node = core.hash_node_position(effect.pos), core.get_node(effect.pos)
	local old_cards, cards = tables[hash] or {}, {}
	local yaw = core.dir_to_yaw(core.facedir_to_dir(node.param2 % 4))
	local function to_world_position(offset)
		return vector.add(effect.pos, vector.rotate(offset, vector.new(0, yaw, 0)))
	end
	for _, view in ipairs(core.get_item_group(node.name, "minislots_cabinet") > 0 and effect.cards or {}) do
		local old = old_cards[view.id]
		old_cards[view.id] = nil
		old = old and old.object:get_pos() and old or nil
		local object = old and old.object or core.add_entity(to_world_position(SHOE_OFFSET), "minislots:card")
		if object then
			cards[view.id] = {object = object, view = view}
			if not old or old.view.texture ~= view.texture or old.view.width ~= view.width then
				object:set_properties({
					textures = {view.texture, EMPTY_TEXTURE, EMPTY_TEXTURE, EMPTY_TEXTURE, EMPTY_TEXTURE, EMPTY_TEXTURE},
					visual_size = {x = view.width, y = 0.002, z = view.length},
				})
				object:set_yaw(yaw)
				core.after(MOVE_DELAY, object.move_to, object, to_world_position(vector.new(unpack(view.offset))))
			end
		end
	end
	for _, card in pairs(old_cards) do
		card.object:remove()
	end
	tables[hash] = next(cards) and cards or nil
end

---@param cabinet minislots.Cabinet
return function(cabinet)
	register_cabinet(cabinet)
	if cabinet.is_table then
		local box = {type = "fixed", fixed = BOXES}
		core.override_item("minislots:" .. cabinet.name, {
			mesh = "minislots_cards_table.obj",
			inventory_image = "minislots_cards_table_icon.png",
			selection_box = box,
			collision_box = box,
			on_destruct = function(pos)
				handlers.set_table_cards({kind = "set_table_cards", pos = pos, cards = {}})
			end,
		})
	end
end
