--!strict
-- How values cross a bindable or a remote. A table becomes a copy with no metatable: of its list if it has one, or
-- else with string keys.

export type Values = { n: number, [number]: any }

local MAX_DEPTH = 300

local function copy(value: any, convert: (any) -> any, open: { [any]: boolean }, depth: number): any
	if type(value) ~= "table" then
		return convert(value)
	elseif open[value] then
		error("tables cannot be cyclic", 0)
	elseif depth > MAX_DEPTH then
		error(`tables cannot be nested more than {MAX_DEPTH} deep`, 0)
	end
	local result, isList = {}, rawlen(value) > 0
	open[value] = true
	for key, item in next, value do
		if type(key) == "boolean" and not isList then
			error("Invalid table key type used", 0)
		elseif not isList or (type(key) == "number" and key >= 1 and key <= rawlen(value)) then
			result[if isList then key else tostring(key)] = copy(item, convert, open, depth + 1)
		end
	end
	open[value] = nil
	return result
end

-- `convert` gives what each value that is no table becomes.
return function(convert: (any) -> any, ...: any): Values
	local values: any = table.pack(...)
	for index = 1, values.n do
		local value = values[index]
		values[index] = if type(value) == "table" then copy(value, convert, {}, 1) else convert(value)
	end
	return values
end
