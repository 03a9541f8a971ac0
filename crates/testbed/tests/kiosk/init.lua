-- A test fixture: a node with a form and an inventory slot, which records interactions in `kiosk.events`.

local S = core.get_translator("kiosk")

kiosk = {events = {}}

local function record_event(event)
	table.insert(kiosk.events, event)
end

function kiosk.show_form(name)
	core.show_formspec(name, "kiosk:menu", "formspec_version[6]size[10,8]label[1,1;" .. S("Hello, @1", name) .. "]"
		.. "container[8,6]button[0.5,1;0.6,0.4;buy;Buy]container_end[]button_exit[1,3;2,1;done;Done]")
end

core.register_craftitem("kiosk:coin", {description = "Coin"})

core.register_node("kiosk:kiosk", {
	paramtype2 = "facedir",
	groups = {cracky = 3},
	on_punch = function()
		record_event("punch")
	end,
	on_rightclick = function(pos, _, player)
		core.sound_play("kiosk_bell", {pos = pos})
		kiosk.show_form(player:get_player_name())
	end,
})

core.create_detached_inventory("till"):set_size("coins", 1)

core.register_on_player_receive_fields(function(_, _, fields)
	record_event(fields)
end)

core.register_chatcommand("price", {
	func = function(_, item)
		return true, core.colorize("#ff0", S("@1 costs @2 Mg", item, 5))
	end,
})
