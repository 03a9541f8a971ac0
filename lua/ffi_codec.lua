-- Serializes lists of values in the format of crates/ffi/src/codec.rs. It must call no global: see init.lua.

---@type table
local insecure = ...

local next, select, tonumber, type, unpack =
	insecure.next, insecure.select, insecure.tonumber, insecure.type, insecure.unpack
local byte, find, format, sub = insecure.string.byte, insecure.string.find, insecure.string.format, insecure.string.sub
local concat = insecure.table.concat

local END_TAG, NUMBER_TAG, STRING_TAG, TABLE_TAG, TRUE_TAG, FALSE_TAG = byte(".dstyn", 1, 6)

---@class minislots.FfiCodec
local codec = {}

---@param value any
---@param tables table the tables in the order of their numbers, and each one's number by the table
---@return string
local function encode_value(value, tables)
	local kind = type(value)
	if kind == "string" then
		return "s" .. #value .. ";" .. value
	elseif kind == "number" then
		return format("d%.17g;", value)
	elseif kind == "table" then
		if not tables[value] then
			tables[#tables + 1] = value
			tables[value] = #tables
		end
		return "t" .. tables[value] .. ";"
	elseif kind == "boolean" then
		return value and "y" or "n"
	end
	return kind == "nil" and "z" or kind == "function" and "f" or "u"
end

---@param ... any
---@return string message
function codec.encode_values(...)
	local parts, tables, values = {}, {}, {...}
	for index = 1, select("#", ...) do
		parts[index] = encode_value(values[index], tables)
	end
	parts[#parts + 1] = "."
	local table_number = 1
	while tables[table_number] do
		for key, value in next, tables[table_number] do
			parts[#parts + 1] = encode_value(key, tables)
			parts[#parts + 1] = encode_value(value, tables)
		end
		parts[#parts + 1] = "."
		table_number = table_number + 1
	end
	return concat(parts)
end

---@param message string
---@param offset integer
---@param tables table[]
---@return any value, integer next_offset
local function decode_value(message, offset, tables)
	local tag = byte(message, offset)
	if tag == NUMBER_TAG or tag == STRING_TAG or tag == TABLE_TAG then
		local delimiter = find(message, ";", offset, true)
		local number = tonumber(sub(message, offset + 1, delimiter - 1))
		if tag == STRING_TAG then
			return sub(message, delimiter + 1, delimiter + number), delimiter + number + 1
		elseif tag == TABLE_TAG then
			tables[number] = tables[number] or {}
			return tables[number], delimiter + 1
		end
		return number, delimiter + 1
	elseif tag == TRUE_TAG or tag == FALSE_TAG then
		return tag == TRUE_TAG, offset + 1
	end
	return nil, offset + 1
end

---@param message string
---@return any ...
function codec.decode_values(message)
	local values, value_count, tables, offset = {}, 0, {}, 1
	while offset < #message and byte(message, offset) ~= END_TAG do
		value_count = value_count + 1
		values[value_count], offset = decode_value(message, offset, tables)
	end
	local table_number = 1
	while tables[table_number] do
		offset = offset + 1
		while byte(message, offset) ~= END_TAG do
			local key, value_offset = decode_value(message, offset, tables)
			tables[table_number][key], offset = decode_value(message, value_offset, tables)
		end
		table_number = table_number + 1
	end
	return unpack(values, 1, value_count)
end

return codec
