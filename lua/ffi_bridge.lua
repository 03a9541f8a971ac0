-- Presents the C functions of crates/ffi as a minislots.Native. It must call no global: see init.lua.
--
-- After loading, another mod's debug hook or finalizer can obtain every function that runs here, and call it with any
-- arguments. So no function of the `ffi` library is called from then on, and no pointer is read with a length that
-- did not come with it.

---@type string, minislots.FfiCodec, table
local library_path, codec, insecure = ...

local ffi = insecure.require("ffi")
ffi.cdef([[
typedef void (*minislots_callback)(const uint8_t *message, uint32_t length, void *reply);
void *minislots_open(minislots_callback callback);
void minislots_close(void *connection);
void minislots_request(void *connection, const char *request, size_t length);
void minislots_reply(void *reply, const char *message, size_t length);
]])
local library = ffi.load(library_path)
local minislots_request, minislots_reply = library.minislots_request, library.minislots_reply

local pcall, setmetatable, type = insecure.pcall, insecure.setmetatable, insecure.type
local char, concat = insecure.string.char, insecure.table.concat
local encode_values, decode_values = codec.encode_values, codec.decode_values

---Replaces `ffi.string`, with which another mod could read the server's memory.
---@param bytes any a pointer
---@param length integer
---@return string
local function read_bytes(bytes, length)
	local chunks, chunk_count, tail_start = {}, 0, length - length % 8
	for i = 0, tail_start - 1, 8 do
		chunk_count = chunk_count + 1
		chunks[chunk_count] =
			char(bytes[i], bytes[i + 1], bytes[i + 2], bytes[i + 3], bytes[i + 4], bytes[i + 5], bytes[i + 6], bytes[i + 7])
	end
	for index = tail_start, length - 1 do
		chunks[#chunks + 1] = char(bytes[index])
	end
	return concat(chunks)
end

---@type table<string, function>, string?
local world, response = {}, nil

---@param name string
---@param ... any
---@return any ...
local function run_query(name, ...)
	return world[name](...)
end

---@param bytes any
---@param length integer
---@param reply_buffer any a pointer, which is null if the message is a response
local function receive_message(bytes, length, reply_buffer)
	local message = read_bytes(bytes, length)
	if reply_buffer == nil then
		response = message
	-- The FFI would convert userdata and tables to pointers too.
	elseif type(reply_buffer) == "cdata" then
		local reply = encode_values(pcall(run_query, decode_values(message)))
		minislots_reply(reply_buffer, reply, #reply)
	end
end

-- No error may unwind through the library's frames. Without a reply, the query fails.
local callback = ffi.cast("minislots_callback", function(...)
	pcall(receive_message, ...)
end)
local connection = library.minislots_open(callback)
insecure.assert(connection ~= nil, "the library could not create its Lua state")
-- The finalizer references `library`, which keeps it loaded for as long as the connection exists.
ffi.gc(connection, function(pointer)
	library.minislots_close(pointer)
end)

---@param ... any the name of a field of the module or a method of the engine, and the arguments
---@return any ...
local function send_request(...)
	local request = encode_values(...)
	response = nil
	minislots_request(connection, request, #request)
	return decode_values(response or encode_values(nil, "the response of the native module could not be read"))
end
-- LuaJIT aborts the process if a C function that compiled code has called invokes a callback.
insecure.jit.off(send_request)

local engine = setmetatable({}, {
	__index = function(methods, name)
		methods[name] = function(_, ...)
			return send_request(name, ...)
		end
		return methods[name]
	end,
})

return {
	interface_version = send_request("interface_version"),
	is_stale = function(mod_path)
		return send_request("is_stale", mod_path)
	end,
	create_engine = function(queries, world_path)
		world = queries
		local is_created, error_message = send_request("create_engine", world_path)
		return is_created and engine or nil, error_message
	end,
}
