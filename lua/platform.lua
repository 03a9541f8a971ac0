-- Returns the server's platform. It must call no global: see init.lua.

---@type table
local insecure = ...

---@class minislots.Platform
---@field name string the subdirectory of native/, such as "linux-x86_64-glibc"
---@field module_file string? the Lua module; Windows has none
---@field ffi_file string the library for LuaJIT's FFI

local SYSTEMS = {Linux = "linux", Windows = "windows", OSX = "macos"}
local ARCHITECTURES = {x64 = "x86_64", arm64 = "aarch64"}

---@param path string
---@return boolean
local function is_readable(path)
	local file = insecure.io.open(path, "rb")
	return file ~= nil and insecure.io.close(file) == true
end

---A system may have both C libraries, so this looks at the running process.
---@return boolean
local function is_musl_loaded()
	local is_found = false
	if is_readable("/proc/self/maps") then
		-- Not `file:read`, which another mod can replace in the metatable of files.
		for line in insecure.io.lines("/proc/self/maps") do
			-- Alpine's name and upstream's. The file of glibc has a version number.
			if insecure.string.find(line, "/ld%-musl%-") or insecure.string.find(line, "/libc%.so$") then
				is_found = true
			end
		end
	end
	return is_found
end

local system, architecture = "unix", "unknown"
if insecure.jit then
	system = SYSTEMS[insecure.jit.os] or insecure.string.lower(insecure.jit.os)
	architecture = ARCHITECTURES[insecure.jit.arch] or insecure.jit.arch
elseif insecure.string.sub(insecure.package.config, 1, 1) == "\\" then
	system = "windows"
elseif is_readable("/System/Library/CoreServices/SystemVersion.plist") then
	system = "macos"
elseif is_readable("/lib64/ld-linux-x86-64.so.2") or is_readable("/lib/ld-musl-x86_64.so.1") then
	system, architecture = "linux", "x86_64"
elseif is_readable("/lib/ld-linux-aarch64.so.1") then
	system, architecture = "linux", "aarch64"
end

local name = system .. "-" .. architecture
if system == "windows" then
	return {name = name, ffi_file = "minislots_ffi.dll"}
elseif system == "linux" then
	name = name .. (is_musl_loaded() and "-musl" or "-glibc")
end
local extension = system == "macos" and ".dylib" or ".so"
return {name = name, module_file = "libminislots_native" .. extension, ffi_file = "libminislots_ffi" .. extension}
