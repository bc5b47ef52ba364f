--!strict
-- RunService: the frames, and where the code is running.

local PHASES = require("@troupe/roblox/phases")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local getters: Roblox.Getters = {}

	for _, name in PHASES do
		getters[name] = function(service: Node): any
			if not (service.signals and service.signals[name]) then
				realm.use("frames").watch(realm, realm.tree.signal(service, name))
			end
			return realm.tree.signal(service, name).object
		end
	end

	local isStudio = if realm == realm.home
		then realm.session.job.options.studio ~= false
		else realm.experience.isStudio
	local answers: { [string]: boolean } = {
		IsServer = not realm.isClient,
		IsClient = realm.isClient,
		IsStudio = isStudio,
		IsRunning = true,
		-- The spec's own game is a server in Studio, as after pressing Run.
		IsRunMode = isStudio and not realm.context,
		IsEdit = false,
	}
	for name, answer in answers do
		methods[name] = function()
			return answer and not realm.explorerRules
		end
	end

	function methods.BindToRenderStep(_: Node, name: string, priority: number, fn: (number) -> ())
		realm.use("frames").bind(realm, name, priority, fn)
	end

	function methods.UnbindFromRenderStep(_: Node, name: string)
		realm.use("frames").unbind(realm, name)
	end

	return { RunService = { methods = methods, getters = getters } }
end
