-- Executes the Lua in the file `request` and writes the result as JSON to the file `reply`.

local insecure, to_json = ...
local rpc_directory = core.settings:get("testbed.rpc_directory")
local parent_stat_path = "/proc/" .. core.settings:get("testbed.parent_pid") .. "/stat"

---@param path string
---@return string?
local function read_file(path)
	local file = insecure.io.open(path, "rb")
	if file then
		local text = file:read("*a")
		file:close()
		return text
	end
end

---@param code string
---@return string
local function execute_code(code)
	local ok, result = pcall(function()
		return to_json({value = assert(loadstring(code, "=test"))(), ran = true})
	end)
	return ok and result or to_json({error = tostring(result)})
end

-- A killed test process cannot stop its server, so the server shuts down when its parent is gone.
local function monitor_parent()
	if not read_file(parent_stat_path) then
		core.request_shutdown()
	end
	core.after(2, monitor_parent)
end
-- Only Linux has /proc.
if read_file(parent_stat_path) then
	monitor_parent()
end

return function()
	local code = read_file(rpc_directory .. "/request")
	if code then
		insecure.os.remove(rpc_directory .. "/request")
		local file = assert(insecure.io.open(rpc_directory .. "/reply.part", "wb"))
		file:write(execute_code(code))
		file:close()
		insecure.os.rename(rpc_directory .. "/reply.part", rpc_directory .. "/reply")
	end
end
