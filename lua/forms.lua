-- Shows the casino's form, and reports what the player or another mod does to it.

---@type minislots.Casino, minislots.Effects
local casino, effects = ...

local FORM_NAME = "minislots"

---The players who have the form open.
---@type table<string, boolean?>
local has_form = {}
local is_sending = false

function effects.handlers.form(effect)
	has_form[effect.player] = effect.text ~= "" or nil
	is_sending = true
	core.show_formspec(effect.player, FORM_NAME, effect.text)
end

---@param name string
local function report_replaced(name)
	if has_form[name] then
		has_form[name] = nil
		casino.send({kind = "form_replaced", player = name})
	end
end

-- The client does not report that one form has replaced another, and the engine has no callback for it.
local show_formspec = core.show_formspec
function core.show_formspec(name, form_name, text) -- luacheck: ignore 122
	local is_own = is_sending and form_name == FORM_NAME
	is_sending = false
	if not is_own and (text ~= "" or form_name == "" or form_name == FORM_NAME) then
		report_replaced(name)
	end
	return show_formspec(name, form_name, text)
end

core.register_on_player_receive_fields(function(player, form_name, fields)
	local name = casino.name_of(player)
	if name and form_name == FORM_NAME then
		casino.send({kind = "fields", player = name, fields = fields})
		return true
	elseif name and form_name ~= "" then
		-- A mod that loaded earlier may have kept the engine's own function.
		report_replaced(name)
	end
end)
