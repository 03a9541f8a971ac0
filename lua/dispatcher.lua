-- Sends every event to the native module, applies the effects that it returns, and schedules its ticks.

---@type minislots.Engine?, minislots.Effects, minislots.Logger
local engine, effects, logger = ...

local S = core.get_translator("minislots")

---@class minislots.Dispatcher
local dispatcher = {}

-- The uptime is the sum of the server's steps, which the engine's own save timer also counts.
local get_uptime = core.get_server_uptime
-- When the module next needs a tick, and when the earliest `core.after` timer expires. Steps in between cost nothing.
local next_deadline, timer_deadline = math.huge, math.huge
local is_started, is_dispatching = false, false
---@type minislots.Event[]
local deferred_events = {}

local function send_deferred_events()
	local events = deferred_events
	deferred_events = {}
	for _, event in ipairs(events) do
		dispatcher.send_event(event)
	end
end

---@type fun(now: number)
local schedule_timer

---@param deadline number differs from `timer_deadline` if an earlier timer has superseded this one
local function on_timer(deadline)
	if deadline ~= timer_deadline then
		return
	end
	timer_deadline = math.huge
	local now = get_uptime()
	if now >= next_deadline then
		dispatcher.send_event({kind = "tick"})
	else
		schedule_timer(now)
	end
end

function schedule_timer(now)
	if next_deadline < timer_deadline then
		timer_deadline = next_deadline
		core.after(math.max(next_deadline - now, 0), on_timer, next_deadline)
	end
end

---Returns whether an event would be handled at once, and not deferred.
---@return boolean
function dispatcher.is_idle()
	return is_started and not is_dispatching
end

---Returns whether the effects of `event` include "allow". An event that arrives during another, or before all mods have
---loaded, is deferred to the next step; a valid "build_station" then counts as allowed.
---@param event minislots.Event
---@return boolean is_allowed
function dispatcher.send_event(event)
	if not engine then
		if event.kind == "cabinet_used" or event.kind == "cabinet_placed" then
			core.chat_send_player(event.player, S("The casino is closed. The server's log says why."))
		end
		return false
	end
	local is_build = event.kind == "build_station"
	if is_build and not logger.call_protected("minislots.build_station", function()
		return assert(engine:check_event(event))
	end) then
		return false
	end
	-- The map cannot be read before the first server step.
	if is_dispatching or not is_started or is_build and get_uptime() == 0 then
		if event.kind ~= "cabinet_placed" then
			deferred_events[#deferred_events + 1] = event
			if #deferred_events == 1 then
				core.after(0, send_deferred_events)
			end
		end
		return is_build
	end
	is_dispatching = true
	local now = get_uptime()
	local effect_list = logger.call_protected(event.kind, function()
		return assert(engine:handle_event(now, event))
	end)
	next_deadline = engine:get_next_deadline() or math.huge
	schedule_timer(now)
	local is_allowed = effects.apply_all(effect_list or {})
	is_dispatching = false
	effects.run_round_callbacks()
	return is_allowed
end

core.register_on_mods_loaded(function()
	is_started = true
	dispatcher.send_event({kind = "tick"})
end)

core.register_on_shutdown(function()
	dispatcher.send_event({kind = "shutdown"})
end)

return dispatcher
