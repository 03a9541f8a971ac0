-- Minislots. The native module holds the logic; the files in lua/ send it events and apply the effects that it returns.

-- All mods share this Lua state. An earlier mod may have replaced any global or string function, or have installed a
-- debug hook or a finalizer that inspects the stack. So while the insecure environment is in use, the hook is removed,
-- the collector is stopped, and only that environment's own functions are called.
local mod_path = core.get_modpath("minislots")
---@type minislots.CreateEngine?, string?
local create_engine, load_error
do
	local insecure = core.request_insecure_environment()
	if insecure then
		local hook, mask, count = insecure.debug.gethook()
		-- Neither call allocates, so no finalizer can run between them and set another hook.
		insecure.debug.sethook()
		insecure.collectgarbage("stop")
		local separator = insecure.string.sub(insecure.package.config, 1, 1)
		if insecure.type(mod_path) == "string"
			and insecure.debug.getinfo(1, "S").source == "@" .. mod_path .. separator .. "init.lua"
		then
			create_engine, load_error = insecure.loadfile(mod_path .. "/lua/loader.lua")(mod_path, insecure)
		else
			load_error = "The casino is closed, because another mod has replaced core.get_modpath."
		end
		insecure.collectgarbage("restart")
		if insecure.type(hook) == "function" then
			insecure.debug.sethook(hook, mask, count)
		end
	else
		create_engine, load_error = assert(loadfile(mod_path .. "/lua/loader.lua"))(mod_path)
	end
end

---Runs `lua/<name>.lua`, which receives the remaining arguments as `...`.
---@param name string
---@return any
local function load_module(name, ...)
	return assert(loadfile(mod_path .. "/lua/" .. name .. ".lua"))(...)
end

---@type minislots.Logger
local logger = load_module("logger")
---@type minislots.Compat
local compat = load_module("compat")

if compat.is_original_mod_enabled() then
	logger.log_operator_error(
		"The original minislots is still enabled, so Minislots has not started and has changed nothing. "
		.. "Disable the mods minislots_engine, minislots_golden7s and minislots_golden7s_deluxe, and restart.")
	-- Mods that already depend on minislots must still load.
	minislots = rawget(_G, "minislots") or {}
	for _, name in ipairs({
		"register_machine", "register_machine_file", "register_money", "register_on_round", "register_game",
	}) do
		minislots[name] = minislots[name] or function() end
	end
	return
end

minislots = {registered_machines = {}, registered_card_games = {}}

---@type minislots.BlockNames
local block_names = load_module("stations/block_names")
---@type minislots.Snapshots
local snapshots = load_module("stations/snapshots")
local station_queries = load_module("stations/queries", block_names, snapshots)
---@type minislots.World
local world = load_module("world", logger, station_queries, load_module("registration_ids"), load_module("privileges"))
---@type minislots.Engine?
local engine
if create_engine then
	engine, load_error = create_engine(world, core.get_worldpath())
end
if load_error then
	logger.log_operator_error(load_error)
end

---@type minislots.PlayerRefs
local player_refs = load_module("player_refs")
---@type minislots.Effects
local effects = load_module("effects", logger)
local handlers = effects.handlers
---@type minislots.Dispatcher
local dispatcher = load_module("dispatcher", engine, effects, logger)
local register_cabinet = load_module("cabinets/nodes", dispatcher, player_refs, compat)
register_cabinet = load_module("cards/table", register_cabinet, handlers)

load_module("api", engine, register_cabinet, effects, logger)
load_module("games_api", engine, dispatcher, handlers, logger)
load_module("players", dispatcher)
load_module("inventories", dispatcher, handlers, player_refs)
load_module("forms", dispatcher, handlers, player_refs)
load_module("sounds", handlers)
load_module("cabinets/effects", handlers)
load_module("stations/init", load_module, dispatcher, handlers, player_refs, compat, block_names, snapshots)
load_module("decor", dispatcher, player_refs, compat)
if engine then
	load_module("commands", engine, dispatcher, logger)
	load_module("cabinets/meshes", engine)
	local entities = load_module("cabinets/entities")
	load_module("cabinets/covers", dispatcher, handlers, entities)
	load_module("cabinets/signs", dispatcher, handlers, entities)
end

for _, directory in ipairs({mod_path .. "/machines", mod_path .. "/machines/cards"}) do
	for _, file_name in ipairs(core.get_dir_list(directory, false)) do
		if file_name:match("%.toml$") then
			minislots.register_machine_file(directory .. "/" .. file_name)
		end
	end
end
compat.register_recipes()
