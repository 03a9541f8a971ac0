-- core.write_json encodes 5 as 5.0 and {} as null, and rejects userdata, which would break assertions.

---@param value any
---@return string
local function to_json(value)
	local value_type = type(value)
	if value == nil then
		return "null"
	elseif value_type == "boolean" then
		return tostring(value)
	elseif value_type == "number" and math.abs(value) < math.huge then
		return ("%.17g"):format(value)
	elseif value_type ~= "table" then
		local text = value_type == "userdata" and getmetatable(value) == getmetatable(ItemStack()) and value:to_string()
		return '"' .. (text or tostring(value)):gsub('[%z\1-\31"\\]', function(char)
			return ("\\u%04x"):format(char:byte())
		end) .. '"'
	end
	local count, parts = 0, {}
	for _ in pairs(value) do
		count = count + 1
	end
	if count == #value then
		for index = 1, count do
			parts[index] = to_json(value[index])
		end
		return "[" .. table.concat(parts, ",") .. "]"
	end
	for key, item in pairs(value) do
		parts[#parts + 1] = to_json(tostring(key)) .. ":" .. to_json(item)
	end
	return "{" .. table.concat(parts, ",") .. "}"
end

return to_json
