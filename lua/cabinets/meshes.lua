-- Sends clients the reel and wheel meshes that are generated for the registered machines.

---@type minislots.Engine
local engine = ...

local mesh_directory = core.get_worldpath() .. "/minislots_meshes"

-- Before 5.9, media can be added only once the server runs. Its first step comes before any player can join.
core.after(0, function()
	local meshes = engine:list_meshes()
	core.mkdir(mesh_directory)
	local existing_files = table.key_value_swap(core.get_dir_list(mesh_directory, false))
	for name in pairs(existing_files) do
		if not meshes[name] then
			os.remove(mesh_directory .. "/" .. name)
		end
	end
	for name, bytes in pairs(meshes) do
		local path = mesh_directory .. "/" .. name
		if existing_files[name] or core.safe_file_write(path, bytes) then
			core.dynamic_add_media({filepath = path}, function() end)
		end
	end
end)
