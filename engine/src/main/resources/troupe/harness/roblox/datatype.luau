--!strict
-- What the datatypes share.

local Roblox = require("@troupe/roblox/types")

local function areEqual(a: any, b: any): boolean
	if type(a) ~= "table" or #a ~= #b then
		return a == b
	end
	for index, item in a do
		if item ~= b[index] then
			return false
		end
	end
	return true
end

return function(realm: Roblox.Realm): Roblox.Datatypes
	local all = {}

	local function reject(value: any, expected: string): never
		error(`invalid argument ({expected} expected, got {realm.typeof(value)})`, 0)
	end

	local function float(value: any, default: number?): number
		return vector.create(tonumber(value) or default or reject(value, "number"), 0, 0).x
	end

	local function define(name: string, fields: { string }, format: string?): Roblox.Datatype
		local states: { [any]: any } = setmetatable({}, { __mode = "k" }) :: any
		local metamethods, readers = {}, {}
		local create = realm.userdata(name, metamethods)
		local datatype = { name = name, fields = fields, metamethods = metamethods } :: Roblox.Datatype
		datatype.getters, datatype.methods, datatype.legacy, datatype.writable = {}, {}, {}, {}

		function datatype.make(state, number)
			local value = create()
			local identify = number and realm.session.backend.identify
			if identify then
				identify(value, number)
			end
			states[value] = state
			return value
		end
		function datatype.stateOf(value)
			return states[value]
		end
		function datatype.check(value)
			return datatype.stateOf(value) or reject(value, name)
		end

		local function readerOf(given: any): (any) -> any
			local capitalised = string.gsub(tostring(given), "^%l", string.upper)
			local key = if table.find(datatype.legacy, capitalised) then capitalised else given
			local method = datatype.methods[key]
			if method then
				local function call(value: any, ...: any): ...any
					return method(datatype.check(value), ...)
				end
				return function()
					return call
				end
			elseif table.find(fields, key) and not datatype.getters[key] then
				return function(state)
					local value = state[key]
					return if type(value) == "table" then table.clone(value) else value
				end
			end
			return datatype.getters[key] or error(`{tostring(given)} is not a valid member of {name}`, 0)
		end

		function metamethods.__index(value: any, key: any): any
			local read = readers[key]
			if read == nil then
				read = readerOf(key)
				readers[key] = read
			end
			return read(states[value] or datatype.stateOf(value))
		end

		function metamethods.__newindex(value: any, key: any, given: any)
			local expected = datatype.writable[key] or error(`{tostring(key)} cannot be assigned to`, 0)
			local enum = string.match(expected, "^Enum%.(.+)")
			if enum then
				given = realm.enums.itemOf(enum, given) or reject(given, expected)
			elseif realm.typeof(given) ~= expected then
				reject(given, expected)
			end
			states[value][key] = if expected == "table" then table.clone(given) else given
		end

		function metamethods.__eq(a: any, b: any): boolean
			for _, field in fields do
				if not areEqual(datatype.check(a)[field], datatype.check(b)[field]) then
					return false
				end
			end
			return #fields > 0 or rawequal(a, b)
		end

		function metamethods.__tostring(value: any): string
			local parts = {}
			for index, field in fields do
				parts[index] = states[value][field]
			end
			return if format then string.format(format, table.unpack(parts)) else name
		end

		all[name] = datatype
		return datatype
	end

	return { all = all, define = define, reject = reject, float = float }
end
