-- The functions that other mods call; docs/lua-api.md describes them.

---@type minislots.Engine?, fun(cabinet: minislots.Cabinet), minislots.Effects, minislots.Logger
local engine, register_cabinet, effects, logger = ...

local MAX_FILE_BYTES = 2 ^ 20
local NOT_LOADED_MESSAGE = "the native module is not loaded; the log says what to do"

---Wraps the engine's `method` in a function that raises its error message.
---@param method string
---@return function
local function wrap_engine_method(method)
	return function(...)
		local result, error_message = nil, NOT_LOADED_MESSAGE
		if engine then
			result, error_message = engine[method](engine, ...)
		end
		if result == nil then
			error("minislots." .. method .. ": " .. error_message, 2)
		end
		return result
	end
end

---@type fun(name: string, stops: number[], lines: integer?, bet: integer?): table
minislots.evaluate = wrap_engine_method("evaluate")
---@type fun(name: string, lines: integer?, bet: integer?): table
minislots.par = wrap_engine_method("par")
---@type fun(name: string, options: {stops: number[]?, coordinates: string?}?): string
minislots.formspec = wrap_engine_method("formspec")
---Does nothing without the native module, so that mods which register money still load.
---@type fun(item: string, mg: number)
minislots.register_money = engine and wrap_engine_method("register_money") or function() end

---@param callback fun(round: minislots.RoundReport)
function minislots.register_on_round(callback)
	if type(callback) ~= "function" then
		error("minislots.register_on_round: the callback must be a function, not " .. type(callback), 2)
	end
	table.insert(effects.round_callbacks, callback)
end

---Registers the node of a machine that is not loaded, so that its placed cabinets do not become unknown nodes.
---@param name any
local function register_placeholder(name)
	if type(name) == "string" and name:match("^[%w_]+$") and not core.registered_items["minislots:" .. name] then
		local is_bundled = core.get_current_modname() == "minislots"
		local texture = "minislots_" .. (is_bundled and name or "default") .. "_cabinet_graphics.png"
		register_cabinet({name = name, description = name, is_big = false, texture = texture})
	end
end

---Appends the names of the files in `directory` to `names`, recursing as the engine's texture search does.
---@param directory string
---@param names string[]
---@return string[] names
local function list_files(directory, names)
	for _, name in ipairs(core.get_dir_list(directory, false)) do
		names[#names + 1] = name
	end
	for _, name in ipairs(core.get_dir_list(directory, true)) do
		if not name:find("^[_.]") then
			list_files(directory .. "/" .. name, names)
		end
	end
	return names
end

---@param name any the definition's name, not yet validated
---@param register_in_engine fun(engine: minislots.Engine, textures: string[]): minislots.Cabinet?, string?
---@param definition table? used if the result of `register_in_engine` has no `definition`
---@return boolean ok, string? error_message
local function register_machine_with(name, register_in_engine, definition)
	local mod_name = core.get_current_modname()
	if not mod_name or not core.get_modpath(mod_name) then
		error("a machine can be registered only while mods load", 3)
	end
	---@type minislots.Cabinet?, string?
	local cabinet, error_message = nil, NOT_LOADED_MESSAGE
	if engine then
		cabinet, error_message = register_in_engine(engine, list_files(core.get_modpath(mod_name) .. "/textures", {}))
	end
	if cabinet then
		local definitions = cabinet.is_card_game and minislots.registered_card_games or minislots.registered_machines
		minislots.registered_machines[cabinet.name], minislots.registered_card_games[cabinet.name] = nil, nil
		definitions[cabinet.name] = cabinet.definition or table.copy(definition or {})
		register_cabinet(cabinet)
		for _, warning in ipairs(cabinet.warnings or {}) do
			logger.log("warning", ("Machine %s of the mod %s: %s"):format(cabinet.name, mod_name, warning))
		end
		return true
	end
	if engine and error_message then
		logger.log_operator_error(("Machine %s of the mod %s is not loaded: %s"):format(
			tostring(name), mod_name, (error_message:gsub("\n", "; "))))
	end
	register_placeholder(name)
	return false, error_message
end

---@param definition table
---@return boolean ok, string? error_message
function minislots.register_machine(definition)
	local name = type(definition) == "table" and definition.name or "(unnamed)"
	return register_machine_with(name, function(loaded_engine, textures)
		return loaded_engine:register_machine(definition, textures)
	end, definition)
end

---@param path string a TOML file
---@return boolean ok, string? error_message
function minislots.register_machine_file(path)
	-- The sandbox reads the file, so that mod security decides which paths are allowed.
	local ok, source = pcall(function()
		local file = assert(io.open(path, "rb"))
		local text, read_error = file:read(MAX_FILE_BYTES + 1)
		file:close()
		assert(not read_error, read_error)
		return text or ""
	end)
	local name = ok and ("\n" .. source:sub(1, 4096)):match("\n%s*name%s*=%s*[\"']([%w_]+)") or path
	return register_machine_with(name, function(loaded_engine, textures)
		if not ok then
			return nil, tostring(source)
		end
		return loaded_engine:register_machine_toml(source, textures)
	end)
end
