-- The functions with which other mods run games of their own; docs/lua-api.md describes them.

---@type minislots.Engine?, minislots.Dispatcher, minislots.EffectHandlers, minislots.Logger
local engine, dispatcher, handlers, logger = ...

local S = core.get_translator("minislots")

minislots.registered_games = {}

---@param definition table
---@return boolean ok, string? error_message
function minislots.register_game(definition)
	local mod_name = core.get_current_modname()
	if not mod_name or not core.get_modpath(mod_name) then
		error("a game can be registered only while mods load", 2)
	elseif not engine then
		return false, "the native module is not loaded; the log says what to do"
	end
	local game, error_message = engine:register_game(definition)
	if not game then
		local name = type(definition) == "table" and definition.name or "(unnamed)"
		logger.log_operator_error(("Game %s of the mod %s is not loaded: %s"):format(
			tostring(name), mod_name, (tostring(error_message):gsub("\n", "; "))))
		return false, error_message
	end
	minislots.registered_games[game.name] = game
	return true
end

---By request id, because a `register_on_round` callback may make a request before the previous one has returned.
---@type table<integer, table?>
local replies = {}
local request_count = 0

---@param effect minislots.ReplyEffect
function handlers.reply(effect)
	replies[effect.request_id] = effect.reply
end

---@param event minislots.PlayRoundEvent|minislots.QueryBalanceEvent
---@return table? reply, string? refusal
local function send_request(event)
	request_count = (request_count + 1) % 2 ^ 31
	event.request_id = request_count
	if dispatcher.is_idle() then
		dispatcher.send_event(event)
	end
	local reply = replies[event.request_id] or {refusal = S("The casino is closed. The server's log says why.")}
	replies[event.request_id] = nil
	return not reply.refusal and reply or nil, reply.refusal
end

---Raises an error in the API's caller unless `value` has the type `expected`, or else `alternative`.
---@param description string the function and the argument
---@param value any
---@param expected type
---@param alternative type?
local function check_type(description, value, expected, alternative)
	if type(value) ~= expected and type(value) ~= alternative then
		error(("minislots.%s must be a %s, not %s"):format(description, expected, type(value)), 3)
	end
end

---@param player string
---@param game string
---@param bet string
---@param stake number|string
---@param options {pos: table?, owner: string?}?
---@return table? result, string? refusal
function minislots.play_round(player, game, bet, stake, options)
	check_type("play_round: player", player, "string")
	check_type("play_round: game", game, "string")
	check_type("play_round: bet", bet, "string")
	check_type("play_round: stake", stake, "number", "string")
	check_type("play_round: options", options, "table", "nil")
	options = options or {}
	check_type("play_round: options.pos", options.pos, "table", "nil")
	check_type("play_round: options.owner", options.owner, "string", "nil")
	local pos = options.pos and vector.round(options.pos)
	local request = {game = game, bet = bet, stake = tostring(stake), pos = pos, owner = options.owner}
	return send_request({kind = "play_round", request_id = 0, player = player, request = request})
end

---@param player string
---@return number? mg, string? error_message
function minislots.get_balance(player)
	check_type("get_balance: player", player, "string")
	local reply, error_message = send_request({kind = "query_balance", request_id = 0, player = player})
	if reply then
		return reply.balance
	end
	return nil, error_message
end
