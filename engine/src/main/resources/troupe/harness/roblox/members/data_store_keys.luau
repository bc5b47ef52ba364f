--!strict
-- Reading and writing the keys of a data store, standard or ordered.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local DataHandle = require("@troupe/roblox/cloud/data_handle")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")
local transform = require("@troupe/roblox/cloud/transform")

type Handle = DataHandle.Handle

local CACHE_SECONDS = 4
local MAX_BATCH = 100
local CONFLICT_CHANCE = 0.05

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local experience = realm.experience
	local stores, budgets = experience.use("cloud/data_stores"), experience.use("cloud/data_budgets")
	local gateway = stores.gateway

	local function spend(handle: Handle, way: string, method: string, label: string)
		budgets.spend(realm, `{if handle.store.isOrdered then "Ordered" else "Standard"}{way}`, method, label)
	end

	local function remember(handle: Handle, path: string, version: any): any
		handle.cache[path] = { version = version, expires = experience.now() + CACHE_SECONDS }
		return version
	end

	local function fetch(handle: Handle, path: string): any
		local version = stores.current(handle.store, path)
		stores.charge(handle.store, path, "read", version and version.json)
		return version
	end

	local function put(handle: Handle, path: string, content: any): any
		stores.charge(handle.store, path, "write", content.json)
		return stores.put(handle.store, path, content)
	end

	local function metadataOf(options: any, className: string): any
		return options and Answers.stateOf(Arguments.instance(realm, options, className)).metadata
	end

	function methods.GetAsync(node, key: any, options: any)
		local handle, path, label = DataHandle.locate(node, key)
		local cached = handle.cache[path]
		local usesCache = options == nil or Arguments.instance(realm, options, "DataStoreGetOptions").object.UseCache
		if usesCache and cached and cached.expires > experience.now() then
			experience.record("service", `{realm.name}: GetAsync of {label}, from the cache`)
			experience.travel(0)
			return DataHandle.answerOf(realm, handle, cached.version)
		end
		spend(handle, "Read", "GetAsync", label)
		local version = gateway.read(realm, `GetAsync of {label}`, function()
			return fetch(handle, path)
		end)
		return DataHandle.answerOf(realm, handle, remember(handle, path, version))
	end

	function methods.BatchGetAsync(node, keys: any)
		local handle: Handle = Answers.stateOf(node)
		if not handle.store.isOrdered then
			error("BatchGetAsync is only supported on an OrderedDataStore.", 0)
		elseif type(keys) ~= "table" or #keys == 0 or #keys > MAX_BATCH then
			error(`BatchGetAsync takes from 1 to {MAX_BATCH} keys.`, 0)
		end
		local paths = {}
		for _, key in keys do
			paths[tostring(key)] = select(2, DataHandle.locate(node, key))
		end
		budgets.spend(realm, "OrderedRead", "BatchGetAsync", handle.store.name, #keys)
		return gateway.read(realm, `BatchGetAsync of {handle.store.name}`, function()
			local found = {}
			for key, path in paths do
				local version = fetch(handle, path)
				found[key] = version and { value = Storable.decode(realm, version.json) }
			end
			return found
		end)
	end

	function methods.SetAsync(node, key: any, value: any, userIds: any, options: any)
		local handle, path, label = DataHandle.locate(node, key)
		local metadata = metadataOf(options, "DataStoreSetOptions")
		local content = DataHandle.contentOf(realm, handle, Arguments.present(value, 2), userIds, metadata)
		spend(handle, "Write", "SetAsync", label)
		local version = gateway.write(realm, `SetAsync of {label}`, function()
			return put(handle, path, content)
		end)
		remember(handle, path, version)
		return if handle.store.isOrdered then nil else version.id
	end

	function methods.IncrementAsync(node, key: any, given: any, userIds: any, options: any)
		local handle, path, label = DataHandle.locate(node, key)
		local delta, metadata = Arguments.whole(given or 1, 2), metadataOf(options, "DataStoreIncrementOptions")
		spend(handle, "Write", "IncrementAsync", label)
		local version = gateway.write(realm, `IncrementAsync of {label}`, function()
			local old = stores.current(handle.store, path)
			local number = if old then tonumber(old.json) else 0
			if number == nil or number % 1 ~= 0 then
				error("502: API Services rejected request with error. The existing value is not an integer.", 0)
			end
			return put(handle, path, DataHandle.contentOf(realm, handle, number + delta, userIds, metadata))
		end)
		return DataHandle.answerOf(realm, handle, remember(handle, path, version))
	end

	function methods.RemoveAsync(node, key: any)
		local handle, path, label = DataHandle.locate(node, key)
		spend(handle, "Remove", "RemoveAsync", label)
		local removed = gateway.write(realm, `RemoveAsync of {label}`, function()
			local old = stores.current(handle.store, path)
			return old and put(handle, path, {}) and old
		end)
		remember(handle, path, nil)
		return DataHandle.answerOf(realm, handle, removed)
	end

	function methods.UpdateAsync(node, key: any, given: any): ...any
		local handle, path, label = DataHandle.locate(node, key)
		local callback, subject = Arguments.callback(given, 2), `UpdateAsync of {label}`
		spend(handle, "Read", "UpdateAsync", label)
		spend(handle, "Write", "UpdateAsync", label)
		local seen = gateway.read(realm, subject, function()
			return fetch(handle, path)
		end)
		-- The write is refused, and the callback runs again, if the key has changed since it was read.
		repeat
			local results = transform(realm, callback, DataHandle.answerOf(realm, handle, seen))
			if results == nil or results[1] == nil then
				return nil, nil
			end
			local content = DataHandle.contentOf(realm, handle, results[1], results[2], results[3])
			local isWritten = gateway.commit(`{realm.name}: {subject}`, function()
				local latest = stores.current(handle.store, path)
				local isFree = latest == seen and not experience.chaos("write conflict", CONFLICT_CHANCE, subject)
				seen = if isFree then put(handle, path, content) else latest
				return isFree
			end)
		until isWritten
		return DataHandle.answerOf(realm, handle, remember(handle, path, seen))
	end

	return { GlobalDataStore = { methods = methods } }
end
