--!strict
-- DataStoreService, and the small Instances that go into and come out of data store calls.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local DataHandle = require("@troupe/roblox/cloud/data_handle")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local service: Roblox.Methods, keyInfo: Roblox.Methods, options: Roblox.Methods = {}, {}, {}
	local handles: { [string]: Roblox.Object } = {}

	local function handleOf(className: string, name: string, scope: string?): Roblox.Object
		Arguments.requireServer(realm, "DataStore can't be accessed from client")
		local key = `{className}\0{name}\0{scope or ""}`
		if handles[key] == nil then
			local store = realm.experience.use("cloud/data_stores").open(name, className == "OrderedDataStore")
			handles[key] = Answers.new(realm, className, { Name = name }, { store = store, scope = scope, cache = {} })
		end
		return handles[key]
	end

	local function nameOf(given: any): string
		return DataHandle.checkName(Arguments.text(given, 1), "DataStore name")
	end

	local function scopeOf(given: any): string
		return DataHandle.checkName(Arguments.text(given or "global", 2), "DataStore scope")
	end

	local function kindOf(given: any): string
		return (realm.enums.itemOf("DataStoreRequestType", given) or error(
			"Unable to cast value to DataStoreRequestType",
			0
		)).Name
	end

	function service.GetDataStore(_, name: any, scope: any, given: any)
		local hasAllScopes = given ~= nil and Arguments.instance(realm, given, "DataStoreOptions").object.AllScopes
		if hasAllScopes and scope ~= "" then
			error("DataStore scope must be an empty string when AllScopes is true.", 0)
		end
		return handleOf("DataStore", nameOf(name), if hasAllScopes then nil else scopeOf(scope))
	end

	function service.GetGlobalDataStore()
		return handleOf("DataStore", "", "u")
	end

	function service.GetOrderedDataStore(_, name: any, scope: any)
		return handleOf("OrderedDataStore", nameOf(name), scopeOf(scope))
	end

	function service.GetRequestBudgetForRequestType(_, kind: any)
		return realm.experience.use("cloud/data_budgets").left(realm, kindOf(kind))
	end

	function service.SetRateLimitForRequestType(_, kind: any, base: any, perPlayer: any)
		local budgets = realm.experience.use("cloud/data_budgets")
		budgets.configure(realm, kindOf(kind), Arguments.whole(base, 2), Arguments.whole(perPlayer, 3))
	end

	function keyInfo.GetUserIds(node)
		return table.clone(Answers.stateOf(node).userIds or {})
	end

	function keyInfo.GetMetadata(node)
		return Storable.decode(realm, Answers.stateOf(node).metadata) or {}
	end

	function options.GetMetadata(node)
		return table.clone(Answers.stateOf(node).metadata or {})
	end

	function options.SetMetadata(node, metadata: any)
		local isTable = type(metadata) == "table"
		Answers.stateOf(node).metadata = if isTable
			then table.clone(metadata)
			else error("Unable to cast to Dictionary", 0)
	end

	-- The engine documents that this has no effect.
	local storeOptions: Roblox.Methods = { SetExperimentalFeatures = function() end }

	return {
		DataStoreGetOptions = { getters = Answers.defaults(realm, { UseCache = true }) },
		DataStoreIncrementOptions = { methods = options },
		DataStoreKeyInfo = { methods = keyInfo },
		DataStoreOptions = { methods = storeOptions, getters = Answers.defaults(realm, { AllScopes = false }) },
		DataStoreService = { methods = service },
		DataStoreSetOptions = { methods = options },
	}
end
