--!strict
-- What an experience's memory stores hold, their quotas, and `world.memoryStores`.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Gateway = require("@troupe/roblox/cloud/gateway")
local Meter = require("@troupe/roblox/cloud/meter")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_VALUE = 32 * 1024
local MAX_SECONDS = 45 * 24 * 3600
local BASE_BYTES, BYTES_PER_USER = 64 * 1024, 1.2 * 1024
local BASE_UNITS, UNITS_PER_USER = 1000, 120

-- A queue's item has its priority as its `sortKey`, and while it is being read the rest.
export type Item = { key: any, json: string, sortKey: any, expires: number, hiddenUntil: number?, readId: string? }
export type Structure = { [any]: Item }

return function(experience: Roblox.Experience): Roblox.Fields
	local gateway = Gateway.new(experience, "InternalError: Internal Error.")
	local memory: Roblox.Fields = { gateway = gateway, world = { memoryStores = gateway.controls } }
	local structures: { [string]: Structure } = {}
	-- The names that only a spec has used. The first script to open one as a map decides its kind.
	local seeded: { [string]: Structure } = {}
	local units = Meter.new(experience.now)
	local bytes, mostUsers = 0, 0

	local function sizeOf(item: Item?): number
		return if item then #item.json + (if type(item.key) == "string" then #item.key else 0) else 0
	end

	function memory.open(kind: string, name: string): Structure
		local key = `{kind} {name}`
		if seeded[name] and kind ~= "Queue" then
			structures[key], structures[`Seeded {name}`], seeded[name] = seeded[name], nil :: any, nil :: any
		end
		structures[key] = structures[key] or {}
		return structures[key]
	end

	function memory.remove(structure: Structure, key: any)
		bytes -= sizeOf(structure[key])
		structure[key] = nil
	end

	function memory.get(structure: Structure, key: any): Item?
		if structure[key] and structure[key].expires <= experience.now() then
			memory.remove(structure, key)
		end
		return structure[key]
	end

	-- The items that have not expired, in the order that `precedes` gives.
	function memory.list(structure: Structure, precedes: ((Item, Item) -> boolean)?): { Item }
		local items = {}
		for key in structure do
			items[#items + 1] = memory.get(structure, key)
		end
		if precedes then
			table.sort(items, precedes)
		end
		return items
	end

	function memory.itemOf(key: any, value: any, seconds: any, sortKey: any): Item
		local json = Storable.encode(experience.home, value)
			or error("InvalidRequest: Unable to convert value to json.", 0)
		if #json > MAX_VALUE then
			error("ItemValueSizeTooLarge: Value size exceeds limit (32 KB).", 0)
		elseif seconds < 0 or seconds > MAX_SECONDS then
			error("InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000.", 0)
		end
		return { key = key, json = json, sortKey = sortKey, expires = experience.now() + seconds }
	end

	function memory.put(structure: Structure, item: Item)
		local growth = sizeOf(item) - sizeOf(memory.get(structure, item.key))
		local quota = BASE_BYTES + BYTES_PER_USER * mostUsers
		if growth > 0 and bytes + growth > quota then
			for _, other in structures do
				memory.list(other)
			end
			if bytes + growth > quota then
				error("TotalMemoryOverLimit: Exceeds universe-level memory quota.", 0)
			end
		end
		bytes += growth
		structure[item.key] = item
	end

	function memory.spend(amount: number)
		local users = Gateway.playersOf(experience)
		mostUsers = math.max(mostUsers, users)
		if not units(math.max(amount, 1), BASE_UNITS + UNITS_PER_USER * users) then
			error("TotalRequestsOverLimit: Exceeds universe-level request unit limit.", 0)
		end
	end

	-- A call of the gateway, by `way`, that costs one request unit.
	function memory.request(realm: Roblox.Realm, way: "read" | "write", subject: string, effect: Roblox.Fn): ...any
		Arguments.requireServer(realm, "InvalidClientAccess: MemoryStoreService must be called from server.")
		return (gateway :: any)[way](realm, subject, function()
			memory.spend(1)
			return effect()
		end)
	end

	function memory.inQueueOrder(one: Item, other: Item): boolean
		return if one.sortKey == other.sortKey then one.key < other.key else one.sortKey > other.sortKey
	end

	local function mapOf(name: string): Structure
		local known = structures[`SortedMap {name}`] or structures[`HashMap {name}`] or seeded[name]
		if known == nil then
			seeded[name] = {}
			structures[`Seeded {name}`] = seeded[name]
		end
		return known or seeded[name]
	end

	function gateway.controls.get(_: any, name: string, key: any): (any, any)
		local item = memory.get(mapOf(name), Arguments.text(key, 2))
		return Storable.decode(experience.home, item and item.json), item and item.sortKey
	end

	function gateway.controls.set(_: any, name: string, given: any, value: any, seconds: number?, sortKey: any)
		local key = Arguments.text(given, 2)
		if value == nil then
			memory.remove(mapOf(name), key)
		else
			memory.put(mapOf(name), memory.itemOf(key, value, seconds or MAX_SECONDS, sortKey))
		end
	end

	function gateway.controls.queue(_: any, name: string): { any }
		local values = {}
		for index, item in memory.list(memory.open("Queue", name), memory.inQueueOrder) do
			values[index] = Storable.decode(experience.home, item.json)
		end
		return values
	end

	return memory
end
