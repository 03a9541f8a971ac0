-- Draws an overlay of images and text on a player's HUD, in proportion to the window.

---@type minislots.EffectHandlers
local handlers = ...

-- Assumed for a client that does not report its window size.
local DEFAULT_WINDOW_SIZE = {x = 1280, y = 720}
-- The line height of the default font.
local LINE_PIXELS = 18
-- The engine renamed this field in 5.9.
local TYPE_FIELD = core.features.hud_def_type_field and "type" or "hud_elem_type"

---@class minislots.OverlayItem
---@field id integer?
---@field key string equal for elements that look the same
---@field is_removed boolean?

---The items of each player's overlay, in drawing order.
---@type table<string, minislots.OverlayItem[]?>
local overlays = {}

---@param name string
---@param item minislots.OverlayItem
---@param element minislots.OverlayElement
---@param frame integer the 0-based index of the frame to show
local function animate_item(name, item, element, frame)
	local player = not item.is_removed and core.get_player_by_name(name)
	if player then
		player:hud_change(item.id, "text", element.frames[frame + 1])
		core.after(element.frame_seconds, animate_item, name, item, element, (frame + 1) % #element.frames)
	end
end

---@param element minislots.OverlayElement
---@param z_index integer
---@param window_size table
---@return table
local function create_definition(element, z_index, window_size)
	local x_scale = window_size.y / window_size.x
	local position = {x = 0.5 + element.center[1] * x_scale, y = element.center[2]}
	---@type table<string, any>
	local definition = {position = position, alignment = {x = 0, y = 0}, z_index = z_index}
	if element.text then
		definition[TYPE_FIELD], definition.text, definition.number = "text", element.text, element.color
		definition.size = {x = math.max(math.floor(element.size[2] * window_size.y / LINE_PIXELS + 0.2), 1), y = 0}
	else
		-- A negative scale is a percentage of the window.
		definition[TYPE_FIELD], definition.text = "image", element.frames[1]
		definition.scale = {x = -100 * element.size[1] * x_scale, y = -100 * element.size[2]}
	end
	return definition
end

---Sends only the elements that differ from those of the current overlay.
---@param name string
---@param elements minislots.OverlayElement[]
---@return minislots.OverlayItem[]?
local function draw_overlay(name, elements)
	local player, old_items, items = core.get_player_by_name(name), overlays[name] or {}, {}
	if not player then
		return nil
	end
	local window = core.get_player_window_information and core.get_player_window_information(name)
	local window_size = window and window.size.x > 0 and window.size.y > 0 and window.size or DEFAULT_WINDOW_SIZE
	for index, element in ipairs(elements) do
		local key = ("%s %f %f %f %f"):format(
			element.text or element.frames[1], element.center[1], element.center[2], element.size[1], element.size[2])
		local item = old_items[index]
		if not item or item.key ~= key then
			item = {key = key, id = player:hud_add(create_definition(element, index, window_size))}
			if #element.frames > 1 then
				core.after(element.frame_seconds, animate_item, name, item, element, 1)
			end
		end
		items[index] = item
	end
	for index, item in ipairs(old_items) do
		if item ~= items[index] then
			item.is_removed = true
			player:hud_remove(item.id)
		end
	end
	overlays[name] = items[1] and items
	return overlays[name]
end

---@param name string
---@param items minislots.OverlayItem[] nothing is removed if these have been replaced
local function expire_overlay(name, items)
	if overlays[name] == items then
		draw_overlay(name, {})
	end
end

---@param effect minislots.ShowOverlayEffect
function handlers.show_overlay(effect)
	local items = draw_overlay(effect.player, effect.elements)
	if items then
		core.after(effect.seconds, expire_overlay, effect.player, items)
	end
end

core.register_on_leaveplayer(function(player)
	local name = player:get_player_name()
	for _, item in ipairs(overlays[name] or {}) do
		item.is_removed = true
	end
	overlays[name] = nil
end)
