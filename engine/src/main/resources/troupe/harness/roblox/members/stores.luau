--!strict
-- The handles of data stores and memory stores. Modules fetch them as they load, which needs no network.

local Roblox = require("@troupe/roblox/types")

-- The class of what each method gives.
local HANDLES: { [string]: { [string]: string } } = {
	DataStoreService = {
		GetDataStore = "DataStore",
		GetGlobalDataStore = "DataStore",
		GetOrderedDataStore = "OrderedDataStore",
	},
	MemoryStoreService = {
		GetHashMap = "MemoryStoreHashMap",
		GetQueue = "MemoryStoreQueue",
		GetSortedMap = "MemoryStoreSortedMap",
	},
}

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local members: Roblox.MembersByClass = {}
	for service, classes in HANDLES do
		local methods: Roblox.Methods = {}
		for method, className in classes do
			local made: { [string]: Roblox.Node } = {}
			methods[method] = function(_, name: any, scope: any)
				if type(name) ~= "string" and method ~= "GetGlobalDataStore" then
					error("Argument 1 missing or nil", 0)
				end
				local key = `{name}/{scope or "global"}`
				made[key] = made[key] or realm.tree.new(className, name or className)
				return realm.tree.objectOf(made[key])
			end
		end
		members[service] = { methods = methods }
	end
	return members
end
