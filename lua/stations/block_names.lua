-- The node names of station blocks.

local PREFIX = "minislots:station_"

---@class minislots.BlockNames
local block_names = {PREFIX = PREFIX}

---@param name string
---@return boolean
function block_names.is_station_block(name)
	return name:sub(1, #PREFIX) == PREFIX
end

---Returns the station block that replicates the node `name`, or `name` itself if it is a station block.
---@param name string
---@return string
function block_names.get_replica_name(name)
	return block_names.is_station_block(name) and name or PREFIX .. "as_" .. name:gsub(":", "__")
end

return block_names
