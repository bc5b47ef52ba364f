--!strict
-- `game`.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

-- Nearly every library fetches these, so they do not wait for the API database.
local COMMON_SERVICES = { ReplicatedStorage = true, RunService = true }

local function noArguments(): { string }
	return {}
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local methods: Roblox.Methods = {}
	local getters: Roblox.Getters = {}

	local function checked(className: any): string
		if type(className) ~= "string" then
			error("Argument 1 missing or nil", 0)
		elseif not (COMMON_SERVICES[className] or realm.explorerRules or tree.findService(className)) then
			local class = realm.classes.named(className)
			if not (class and class.isService) then
				error(`'{className}' is not a valid Service name`, 0)
			end
		end
		return className
	end

	function methods.GetService(_: Node, className: any)
		-- Roblox's libraries know its command line by this service. Only the end of their runner scripts uses it.
		if className == "ProcessService" and realm.session.job.options.isRobloxCli then
			return { Name = className, GetCommandLineArgs = noArguments, ExitAsync = noArguments } :: any
		end
		return tree.objectOf(tree.service(checked(className)))
	end
	function methods.FindService(_: Node, className: any)
		return tree.objectOf(tree.findService(checked(className)))
	end
	function methods.IsLoaded()
		return realm.isLoaded
	end
	function methods.BindToClose(_: Node, callback: any)
		table.insert(
			realm.closers,
			if type(callback) == "function" then callback else error("BindToClose takes a function", 0)
		)
	end

	for _, kind in { "Flag", "Int", "String" } do
		for _, method in { `GetFast{kind}`, `DefineFast{kind}`, `SetFast{kind}ForTesting` } do
			methods[method] = function(_: Node, name: string, value: any): any
				return realm.use("fast_flags")(method, name, value)
			end
		end
	end

	for _, className in { "Workspace", "RunService" } do
		getters[className] = function(): any
			return tree.objectOf(tree.service(className))
		end
	end

	return { DataModel = { methods = methods, getters = getters } }
end
