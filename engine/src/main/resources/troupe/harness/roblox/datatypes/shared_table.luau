--!strict
-- SharedTable. The host has one thread of execution, so every change is atomic already.

local Roblox = require("@troupe/roblox/types")

type State = { items: { [any]: any }, isFrozen: boolean }

local UNSHARED: { [string]: boolean } = { ["function"] = true, thread = true, userdata = true, Instance = true }

return function(realm: Roblox.Realm)
	local SharedTable = realm.datatypes.define("SharedTable", {})
	local check: (value: any) -> State = SharedTable.check
	local library, metamethods = {}, SharedTable.metamethods

	local function keyOf(key: any): any
		local isIndex = type(key) == "number" and key % 1 == 0 and key >= 0 and key < 2 ^ 32
		return if isIndex or type(key) == "string"
			then key
			else error("a SharedTable's key must be a string, or a whole number from 0 to 2^32 - 1", 0)
	end

	local function writable(object: any): { [any]: any }
		return if check(object).isFrozen
			then error("attempt to modify a frozen SharedTable", 0)
			else check(object).items
	end

	local function clone(object: any, isDeep: boolean?, isFrozen: boolean): any
		local items = table.clone(check(object).items)
		for key, value in items do
			items[key] = if isDeep and SharedTable.stateOf(value) then clone(value, true, isFrozen) else value
		end
		return SharedTable.make({ items = items, isFrozen = isFrozen })
	end

	function metamethods.__index(object: any, key: any): any
		return check(object).items[keyOf(key)]
	end
	function metamethods.__newindex(object: any, key: any, value: any)
		if UNSHARED[realm.typeof(value)] then
			error(`a SharedTable cannot hold a {realm.typeof(value)}`, 0)
		end
		writable(object)[keyOf(key)] = if type(value) == "table" then library.new(value) else value
	end
	function metamethods.__iter(object: any): (any, any)
		return next, table.clone(check(object).items)
	end

	function library.new(given: { [any]: any }?): any
		local object = SharedTable.make({ items = {}, isFrozen = false })
		for key, value in next, given or {} do
			object[key] = value
		end
		return object
	end
	function library.clear(object: any)
		table.clear(writable(object))
	end
	function library.clone(object: any, isDeep: boolean?): any
		return clone(object, isDeep, false)
	end
	function library.cloneAndFreeze(object: any, isDeep: boolean?): any
		return clone(object, isDeep, true)
	end
	function library.isFrozen(object: any): boolean
		return check(object).isFrozen
	end
	function library.size(object: any): number
		local count = 0
		for _ in check(object).items do
			count += 1
		end
		return count
	end
	function library.increment(object: any, key: any, delta: number): number
		local before = object[key]
		object[key] = before + delta
		return before
	end
	function library.update(object: any, key: any, change: (any) -> any)
		object[key] = change(object[key])
	end

	return { SharedTable = library }
end
