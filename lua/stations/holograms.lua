-- Draws holograms with HUD elements, which use the client's own font: a panel, and one element for each line.

---@type table<string, fun(effect: minislots.Effect)>, fun(name: string, aims: boolean?)
local handlers, aim = ...

-- In pixels of the stock font. A server cannot measure text, so the panel's size is a close guess.
local WORLD_LINE, SIDE_LINE, LETTER, MARGIN = 18, 20, 7.6, 8
-- Low enough to leave the lever in view in a small window.
local SIDE = {x = 1, y = 0.72}
-- The engine renamed this field in 5.9.
local TYPE = core.features.hud_def_type_field and "type" or "hud_elem_type"

-- So many widths of lines are remembered.
local MOST_WIDTHS = 500

---For each player and hologram: its panel and width, and the id and the changeable fields of each element.
---@type table<string, table<string, {panel: table, width: number, place: string, elements: table[]}>>
local shown = {}

---@type table<string, string>
local languages = {}
---By language and text.
---@type table<string, table<string, number>>, integer
local widths, width_count = {}, 0

---@param text string
---@param language string
---@return number
local function measure(text, language)
	if width_count == MOST_WIDTHS then
		widths, width_count = {}, 0
	end
	local known = widths[language] or {}
	if not known[text] then
		local plain = core.get_translated_string(language, text)
		local _, letters = plain:gsub("[^\128-\191]", "")
		local _, wide = plain:gsub("[\227-\237]", "")
		known[text], widths[language], width_count = (letters + 1.1 * wide) * LETTER, known, width_count + 1
	end
	return known[text]
end

---@param panel table
---@param language string
---@return number
local function width_of(panel, language)
	local width = 0
	for _, line in ipairs(panel.lines) do
		width = math.max(width, measure(line.text, language))
	end
	-- In steps, so that a countdown does not make it twitch.
	return math.ceil(width / 20) * 20 + 2 * MARGIN
end

---The field that holds a line's text, and its value.
---@param panel table
---@param index integer
---@return string, string
local function wording(panel, index)
	-- Leading line breaks keep the lines apart in whatever size the client's font has.
	return panel.at and "name" or "text", ("\n"):rep(index - 1) .. panel.lines[index].text
end

---The fields of a panel's elements that change with its text. The first element is the background.
---@param panel table
---@param width number
---@return table[]
local function lay_out(panel, width)
	local height, step = 0, panel.at and WORLD_LINE or SIDE_LINE
	for _, line in ipairs(panel.lines) do
		height = height + (1 + line.gap) * step
	end
	height = math.round(height)
	local x, top = panel.at and 0 or -width / 2 - MARGIN, panel.at and -height - MARGIN or -math.floor(height / 2)
	local elements = {{
		text = ("[combine:1x1^[noalpha^[colorize:%s:255^[opacity:%d"):format(panel.background[1], panel.background[2]),
		scale = {x = width, y = height + 2 * MARGIN},
		offset = {x = x, y = top - MARGIN},
	}}
	for index, line in ipairs(panel.lines) do
		top = top + line.gap * step
		local field, text = wording(panel, index)
		elements[index + 1] = {[field] = text, number = line.color, offset = {x = x, y = math.round(top)}}
	end
	return elements
end

---@param player ObjectRef
---@param at number[]?
---@param is_background boolean
---@param fields table
---@return integer?
local function add(player, at, is_background, fields)
	local element = table.copy(fields)
	element[TYPE] = is_background and (at and "image_waypoint" or "image") or (at and "waypoint" or "text")
	element.world_pos, element.position = at and vector.new(at[1], at[2], at[3]), not at and SIDE or nil
	element.alignment, element.precision, element.z_index = {x = 0, y = 1}, 0, is_background and -301 or -300
	return player:hud_add(element)
end

---@param player ObjectRef
---@param element table
---@param field string
---@param value any
local function change(player, element, field, value)
	local old = element.fields[field]
	if value ~= old and not (type(value) == "table" and value.x == old.x and value.y == old.y) then
		element.fields[field] = value
		player:hud_change(element.id, field, value)
	end
end

function handlers.hologram(effect)
	local name, panel = effect.player, effect.panel
	local player = core.get_player_by_name(name)
	shown[name] = shown[name] or {}
	languages[name] = languages[name] or (core.get_player_information(name) or {}).lang_code or ""
	local old = shown[name][effect.id] or {elements = {}, panel = {}}
	local new = panel and {
		panel = panel, width = width_of(panel, languages[name]), place = table.concat(panel.at or {}, " "), elements = {},
	}
	local wanted = new and lay_out(panel, new.width) or {}
	local kept = new and new.place == old.place and math.min(#wanted, #old.elements) or 0
	for index = kept + 1, #old.elements do
		player:hud_remove(old.elements[index].id)
	end
	for index, fields in ipairs(wanted) do
		if index <= kept then
			new.elements[index] = old.elements[index]
			for field, value in pairs(fields) do
				change(player, old.elements[index], field, value)
			end
		else
			new.elements[index] = {id = add(player, panel.at, index == 1, fields), fields = fields}
		end
	end
	shown[name][effect.id] = new
	if (panel and panel.aiming or false) ~= (old.panel.aiming or false) then
		aim(name, panel and panel.aiming)
	end
end

function handlers.reword(effect)
	local player, hologram = core.get_player_by_name(effect.player), shown[effect.player][effect.id]
	local panel = hologram.panel
	for _, entry in ipairs(effect.lines) do
		local index, text, color = unpack(entry)
		local line, element = panel.lines[index], hologram.elements[index + 1]
		line.text, line.color = text, color
		change(player, element, wording(panel, index))
		change(player, element, "number", color)
	end
	if width_of(panel, languages[effect.player]) ~= hologram.width then
		handlers.hologram({kind = "hologram", player = effect.player, id = effect.id, panel = panel})
	end
end

core.register_on_leaveplayer(function(player)
	local name = player:get_player_name()
	shown[name], languages[name] = nil, nil
end)
