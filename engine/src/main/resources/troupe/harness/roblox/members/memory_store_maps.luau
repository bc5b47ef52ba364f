--!strict
-- MemoryStoreService, and its sorted maps and hash maps.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")
local transform = require("@troupe/roblox/cloud/transform")

type Node = Roblox.Node

local MAX_KEY = 128
local MAX_PAGE = 200
local MAX_UPDATE_TRIES = 30
local USUAL_INVISIBILITY = 30
local SORT_KEY_ORDER: { [string]: number } = { number = 1, string = 2, ["nil"] = 3 }

local function keyOf(given: any): string
	local key = Arguments.text(given, 1)
	return if #key > 0 and #key <= MAX_KEY
		then key
		else error(`InvalidRequest: A key must have from 1 to {MAX_KEY} characters.`, 0)
end

local function sortKeyOf(given: any): any
	if SORT_KEY_ORDER[type(given)] == nil or given ~= given or (type(given) == "string" and #given > MAX_KEY) then
		error("InvalidRequest: Unable to convert sortKey to a valid number or string.", 0)
	end
	return given
end

local function countOf(given: any, position: number): number
	local count = Arguments.whole(given, position)
	return if count >= 1 and count <= MAX_PAGE
		then count
		else error(`InvalidRequest: The count must be from 1 to {MAX_PAGE}.`, 0)
end

-- Either may be a bound, which can lack a key.
local function precedes(one: any, other: any): boolean
	if type(one.sortKey) ~= type(other.sortKey) then
		return SORT_KEY_ORDER[type(one.sortKey)] < SORT_KEY_ORDER[type(other.sortKey)]
	elseif one.sortKey ~= other.sortKey then
		return one.sortKey < other.sortKey
	end
	return one.key ~= nil and other.key ~= nil and one.key < other.key
end

local function boundOf(given: any): any
	return if type(given) == "string" then { key = given } elseif given and next(given) then given else nil
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local service: Roblox.Methods, map: Roblox.Methods = {}, {}
	local memory = realm.experience.use("cloud/memory_stores")

	for _, kind in { "HashMap", "Queue", "SortedMap" } do
		service[`Get{kind}`] = function(_, given: any, invisibility: any)
			local name = Arguments.text(given, 1)
			local state =
				{ items = memory.open(kind, name), name = name, invisibility = invisibility or USUAL_INVISIBILITY }
			return Answers.new(realm, `MemoryStore{kind}`, { Name = name }, state)
		end
	end

	local function locate(node: Node, given: any, method: string): (any, string, string)
		local state, key = Answers.stateOf(node), keyOf(given)
		return state.items, key, `{method} of "{key}" in the memory store {state.name}`
	end

	local function itemOf(node: Node, key: string, value: any, seconds: any, sortKey: any): any
		local kept = if node.className == "MemoryStoreSortedMap" then sortKeyOf(sortKey) else nil
		return memory.itemOf(key, value, Arguments.whole(seconds, 3), kept)
	end

	local function answerOf(item: any): (any, any)
		return Storable.decode(realm, item and item.json), item and item.sortKey
	end

	function map.GetAsync(node, given: any)
		local items, key, subject = locate(node, given, "GetAsync")
		return memory.request(realm, "read", subject, function()
			return answerOf(memory.get(items, key))
		end)
	end

	function map.SetAsync(node, given: any, value: any, seconds: any, sortKey: any)
		local items, key, subject = locate(node, given, "SetAsync")
		local item = itemOf(node, key, Arguments.present(value, 2), seconds, sortKey)
		return memory.request(realm, "write", subject, function()
			local isNew = memory.get(items, key) == nil
			memory.put(items, item)
			return isNew
		end)
	end

	function map.RemoveAsync(node, given: any)
		local items, key, subject = locate(node, given, "RemoveAsync")
		memory.request(realm, "write", subject, function()
			memory.remove(items, key)
		end)
	end

	function map.UpdateAsync(node, given: any, work: any, seconds: any): ...any
		local items, key, subject = locate(node, given, "UpdateAsync")
		local callback = Arguments.callback(work, 2)
		local seen = memory.request(realm, "read", subject, function()
			return memory.get(items, key)
		end)
		for _ = 1, MAX_UPDATE_TRIES do
			-- Unlike a data store, this passes the callback's error on to its caller.
			local results = transform(realm, function(...)
				return pcall(callback, ...)
			end, answerOf(seen))
			if not (results and results[1]) then
				local cause = if results then results[2] else "Callbacks cannot yield"
				error(`TransformCallbackFailed: Failed to invoke transformation callback function. {cause}`, 0)
			elseif results[2] == nil then
				return nil
			end
			local item = itemOf(node, key, results[2], seconds, results[3])
			local isWritten = memory.gateway.commit(`{realm.name}: {subject}`, function()
				memory.spend(1)
				local expected = seen
				seen = memory.get(items, key)
				if seen == expected then
					memory.put(items, item)
				end
				return seen == expected
			end)
			if isWritten then
				return answerOf(item)
			end
		end
		error("UpdateConflict: Exceeded max number of retries.", 0)
	end

	local sorted, hashed = table.clone(map), table.clone(map)

	function sorted.GetSizeAsync(node)
		local state = Answers.stateOf(node)
		return memory.request(realm, "read", `GetSizeAsync of the memory store {state.name}`, function()
			return #memory.list(state.items)
		end)
	end

	function sorted.GetRangeAsync(node, direction: any, given: any, from: any, to: any)
		local state, count, lower, upper = Answers.stateOf(node), countOf(given, 2), boundOf(from), boundOf(to)
		local order = realm.enums.itemOf("SortDirection", direction)
			or error("Unable to cast value to SortDirection", 0)
		return memory.request(realm, "read", `GetRangeAsync of the memory store {state.name}`, function()
			local all, found = memory.list(state.items, precedes), {}
			for index = 1, #all do
				local item = all[if order.Name == "Ascending" then index else #all + 1 - index]
				if #found < count and (not lower or precedes(lower, item)) and (not upper or precedes(item, upper)) then
					table.insert(found, { key = item.key, value = answerOf(item), sortKey = item.sortKey })
				end
			end
			if #found > 1 then
				memory.spend(#found - 1)
			end
			return found
		end)
	end

	function hashed.ListItemsAsync(node, given: any)
		local state, count, last = Answers.stateOf(node), countOf(given, 1), ""
		return Answers.pages(realm, "MemoryStoreHashMapPages", function()
			local page, isFinished = memory.request(
				realm,
				"read",
				`ListItemsAsync of the memory store {state.name}`,
				function()
					local found = {}
					for _, item in memory.list(state.items, precedes) do
						if item.key > last then
							table.insert(found, { key = item.key, value = (answerOf(item)) })
						end
					end
					memory.spend(math.min(#found, count))
					return table.move(found, 1, count, 1, {}), #found <= count
				end
			)
			last = if #page > 0 then page[#page].key else last
			return page, isFinished
		end)
	end

	return {
		MemoryStoreHashMap = { methods = hashed },
		MemoryStoreService = { methods = service },
		MemoryStoreSortedMap = { methods = sorted },
	}
end
