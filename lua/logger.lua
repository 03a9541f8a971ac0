-- Writes to the server log, and repeats operator errors in the chat of each operator who joins.

---@class minislots.Logger
local logger = {}

---@type string[]
local operator_errors = {}

---@param level minislots.LogLevel
---@param text string
function logger.log(level, text)
	if level == "operator_error" then
		operator_errors[#operator_errors + 1], level = text, "error"
	end
	core.log(level, "[minislots] " .. text)
end

---Logs an error that only an operator can fix.
---@param text string
function logger.log_operator_error(text)
	logger.log("operator_error", text)
end

---Calls `func` with the remaining arguments. An error is logged under `label`, and does not propagate.
---@param label string
---@param func function
---@return any result the first result of `func`, or nil after an error
function logger.call_protected(label, func, ...)
	local ok, result = pcall(func, ...)
	if ok then
		return result
	end
	logger.log("error", label .. " failed: " .. tostring(result))
	return nil
end

core.register_on_joinplayer(function(player)
	if #operator_errors > 0 and core.check_player_privs(player, "server") then
		for _, text in ipairs(operator_errors) do
			core.chat_send_player(player:get_player_name(), core.colorize("#ffb060", "[Minislots] ") .. text)
		end
	end
end)

return logger
