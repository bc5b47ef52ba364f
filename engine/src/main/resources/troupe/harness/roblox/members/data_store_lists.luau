--!strict
-- Listing data stores, their keys and their versions, and reading an ordered one in order.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local DataHandle = require("@troupe/roblox/cloud/data_handle")
local Roblox = require("@troupe/roblox/types")

type Handle = DataHandle.Handle

local USUAL_PAGE, MAX_SORTED_PAGE = 50, 100
local FUTURE_MS = 10 * 60 * 1000

local function sortedKeys(map: { [string]: any }, prefix: string): { string }
	local keys = {}
	for key in map do
		if string.sub(key, 1, #prefix) == prefix then
			table.insert(keys, key)
		end
	end
	table.sort(keys)
	return keys
end

local function sizeOf(given: any): number
	return if given == nil or given == 0 then USUAL_PAGE else math.max(1, Arguments.whole(given, 2))
end

local function boundOf(given: any, name: string, default: number): number
	local isWhole = given == nil or (type(given) == "number" and given % 1 == 0)
	return if isWhole then given or default else error(`106: {name} must be an integer.`, 0)
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local service: Roblox.Methods, standard: Roblox.Methods, ordered: Roblox.Methods = {}, {}, {}

	local function stores(): any
		return realm.experience.use("cloud/data_stores")
	end

	-- Gives a function that makes the request.
	local function request(kind: string, method: string, label: string, effect: Roblox.Fn): Roblox.Fn
		return function()
			realm.experience.use("cloud/data_budgets").spend(realm, kind, method, label)
			return stores().gateway.read(realm, `{method} of {label}`, effect)
		end
	end

	function service.ListDataStoresAsync(_, prefix: string?, size: any, cursor: string?)
		Arguments.requireServer(realm, "DataStore can't be accessed from client")
		local fetch = request("StandardList", "ListDataStoresAsync", "the experience", function()
			local all, found = stores().standard, {}
			for _, name in sortedKeys(all, prefix or "") do
				local store = all[name]
				if next(store.keys) and name ~= "" then
					local facts = { DataStoreName = name, CreatedTime = store.created, UpdatedTime = store.updated }
					table.insert(found, Answers.new(realm, "DataStoreInfo", facts))
				end
			end
			return found
		end)
		return Answers.listPages(realm, "DataStoreListingPages", sizeOf(size), fetch, cursor)
	end

	function standard.ListKeysAsync(node, prefix: string?, size: any, cursor: string?, excludesDeleted: boolean?)
		local handle: Handle = Answers.stateOf(node)
		local scope = if handle.scope then `{handle.scope}/` else ""
		local fetch = request("StandardList", "ListKeysAsync", handle.store.name, function()
			local found = {}
			for _, path in sortedKeys(handle.store.keys, scope .. (prefix or "")) do
				if not excludesDeleted or stores().current(handle.store, path) then
					table.insert(found, Answers.new(realm, "DataStoreKey", { KeyName = string.sub(path, #scope + 1) }))
				end
			end
			return found
		end)
		return Answers.listPages(realm, "DataStoreKeyPages", sizeOf(size), fetch, cursor)
	end

	function standard.ListVersionsAsync(node, key: any, direction: any, from: number?, to: number?, size: any)
		local handle, path, label = DataHandle.locate(node, key)
		local isDescending = realm.enums.itemOf("SortDirection", direction or "Ascending").Name == "Descending"
		local fetch = request("StandardList", "ListVersionsAsync", label, function()
			local found = {}
			for _, version in handle.store.keys[path] or {} do
				if version.at >= (from or 0) and (to == nil or to == 0 or version.at <= to) then
					local facts = { CreatedTime = version.at, IsDeleted = version.json == nil, Version = version.id }
					local info = Answers.new(realm, "DataStoreObjectVersionInfo", facts)
					table.insert(found, if isDescending then 1 else #found + 1, info)
				end
			end
			return found
		end)
		return Answers.listPages(realm, "DataStoreVersionPages", sizeOf(size), fetch)
	end

	-- Reads the newest version that `fits`.
	local function readVersion(node: Roblox.Node, key: any, method: string, fits: (any) -> boolean): ...any
		local handle, path, label = DataHandle.locate(node, key)
		return request("StandardRead", method, label, function()
			local found = nil
			for _, version in handle.store.keys[path] or {} do
				found = if fits(version) then version else found
			end
			return DataHandle.answerOf(realm, handle, found)
		end)()
	end

	function standard.GetVersionAsync(node, key: any, given: any)
		local id = Arguments.text(given, 2)
		return readVersion(node, key, "GetVersionAsync", function(version)
			return version.id == id
		end)
	end

	function standard.GetVersionAtTimeAsync(node, key: any, given: any)
		local at = Arguments.whole(given, 2)
		if at <= 0 or at > realm.experience.now() * 1000 + FUTURE_MS then
			error("InvalidTimestamp: Timestamp must be positive and not more than ten minutes in the future.", 0)
		end
		return readVersion(node, key, "GetVersionAtTimeAsync", function(version)
			return version.at <= at
		end)
	end

	function standard.RemoveVersionAsync(node, key: any, given: any)
		local handle, path, label = DataHandle.locate(node, key)
		local id = Arguments.text(given, 2)
		request("RemoveVersionAsync", "RemoveVersionAsync", label, function()
			for index, version in handle.store.keys[path] or {} do
				if version.id == id then
					table.remove(handle.store.keys[path], index)
				end
			end
		end)()
	end

	function ordered.GetSortedAsync(node, isAscending: any, given: any, low: any, high: any)
		local handle: Handle, size = Answers.stateOf(node), Arguments.whole(given, 2)
		local min, max = boundOf(low, "MinValue", -math.huge), boundOf(high, "MaxValue", math.huge)
		if size < 1 or size > MAX_SORTED_PAGE then
			error(`106: PageSize must be within a predefined range, from 1 to {MAX_SORTED_PAGE}.`, 0)
		elseif max < min then
			error("107: MaxValue must be greater than or equal to MinValue.", 0)
		end
		local scope = `{handle.scope}/`
		local fetch = request("OrderedList", "GetSortedAsync", handle.store.name, function()
			local found: { { key: string, value: number } } = {}
			for _, path in sortedKeys(handle.store.keys, scope) do
				local version = stores().current(handle.store, path)
				local value = version and tonumber(version.json)
				if value and value >= min and value <= max then
					table.insert(found, { key = string.sub(path, #scope + 1), value = value })
				end
			end
			table.sort(found, function(one, other)
				if not isAscending then
					one, other = other, one
				end
				return if one.value == other.value then one.key < other.key else one.value < other.value
			end)
			return found
		end)
		return Answers.listPages(realm, "DataStorePages", size, fetch)
	end

	return {
		DataStore = { methods = standard },
		DataStoreService = { methods = service },
		OrderedDataStore = { methods = ordered },
	}
end
