-- What the entities on a cabinet share. They are never saved, but recreated when their cabinet is loaded.

---@class minislots.Entities
local entities = {}

---Registers a mesh entity that nothing can point at or damage.
---@param name string
---@param properties table further object properties
function entities.register_decoration(name, properties)
	properties.static_save, properties.pointable, properties.visual = false, false, "mesh"
	properties.shaded, properties.backface_culling = false, false
	core.register_entity(name, {
		initial_properties = properties,
		on_activate = function(self)
			self.object:set_armor_groups({immortal = 1})
		end,
		on_blast = function()
			return false, false, {}
		end,
	})
end

---Gives `object` the rotation of the cabinet at `pos`.
---@param object ObjectRef
---@param pos minislots.Pos
function entities.align_with_node(object, pos)
	local yaw = core.dir_to_yaw(core.facedir_to_dir(core.get_node(pos).param2 % 4))
	-- The engine stores the angle in single precision, and sends every assignment to the clients.
	if math.abs(math.sin((object:get_yaw() - yaw) / 2)) > 0.01 then
		object:set_yaw(yaw)
	end
end

return entities
