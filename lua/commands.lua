-- Registers the casino's privileges and chat commands. A name that an earlier mod has registered stays that mod's.

---@type minislots.Engine, minislots.Casino, minislots.Report
local engine, casino, report = ...

for _, privilege in ipairs(engine:privileges()) do
	if not core.registered_privileges[privilege.name] then
		core.register_privilege(privilege.name, {description = privilege.description})
	end
end

for _, command in ipairs(engine:commands()) do
	for _, preferred_name in ipairs({command.name, unpack(command.aliases)}) do
		local name = preferred_name
		if core.registered_chatcommands[name] then
			name = "minislots_" .. name
			report.log("warning", ("Another mod has the command /%s, so ours is /%s."):format(preferred_name, name))
		end
		core.register_chatcommand(name, {
			params = command.params,
			description = command.description,
			privs = command.privilege and {[command.privilege] = true},
			func = function(player, text)
				casino.send({kind = "command", player = player, name = command.name, text = text})
				return true
			end,
		})
	end
end
