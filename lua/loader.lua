-- Returns the native module's `create_engine`, or nil and an error message. It must call no global: see init.lua.

---@type string, table?
local mod_path, insecure = ...

local INTERFACE_VERSION = 4
local BUILD_INSTRUCTIONS = "Install Rust, run `cargo build --release` in a clone of the mod at " .. mod_path
	.. ", and restart the server."

---@param cause string
---@return nil, string
local function fail_loading(cause)
	return nil, "The casino is closed, and placed machines stay as they are. " .. cause
end

if not insecure then
	return fail_loading("Minislots is not trusted to load its native module. Add minislots to "
		.. "secure.trusted_mods in minetest.conf (secure.trusted_mods = minislots), and restart the server.")
end

---@type minislots.Platform
local platform = insecure.loadfile(mod_path .. "/lua/platform.lua")(insecure)

---Looks in the zip's directory for this platform, and then in Cargo's output.
---@param file_name string?
---@return string? path
local function find_library(file_name)
	for _, directory in insecure.ipairs(file_name and {"/native/" .. platform.name, "/target/release"} or {}) do
		local path = mod_path .. directory .. "/" .. file_name
		local file = insecure.io.open(path, "rb")
		if file then
			insecure.io.close(file)
			return path
		end
	end
end

---@param path string
---@return minislots.Native
local function open_module(path)
	return insecure.assert(insecure.package.loadlib(path, "luaopen_minislots_native"))()
end

---@param path string
---@return minislots.Native
local function open_ffi_library(path)
	if not insecure.jit then
		insecure.error("it needs a Luanti that is built with LuaJIT, and this one is not", 0)
	end
	local codec = insecure.loadfile(mod_path .. "/lua/ffi_codec.lua")(insecure)
	return insecure.loadfile(mod_path .. "/lua/ffi_bridge.lua")(path, codec, insecure)
end

local link_errors = ""
-- The module fails to link where the engine exports no Lua symbols.
for _, loader in insecure.ipairs({
	{file_name = platform.module_file, open_library = open_module},
	{file_name = platform.ffi_file, open_library = open_ffi_library},
}) do
	local path = find_library(loader.file_name)
	if path then
		local ok, native = insecure.pcall(loader.open_library, path)
		if not ok then
			link_errors = link_errors .. " " .. path .. ": " .. insecure.tostring(native) .. "."
		elseif native.interface_version ~= INTERFACE_VERSION or native.is_stale(mod_path) then
			return fail_loading("The native module is stale: " .. path .. " was built from another version of the mod. "
				.. BUILD_INSTRUCTIONS)
		else
			return native.create_engine
		end
	end
end
if link_errors ~= "" then
	return fail_loading("The native module cannot be loaded on this server (" .. platform.name .. ")." .. link_errors
		.. " " .. BUILD_INSTRUCTIONS)
end
return fail_loading("The native module is not built for this server (" .. platform.name .. "): " .. platform.ffi_file
	.. " is in neither native/" .. platform.name .. " nor target/release. " .. BUILD_INSTRUCTIONS)
