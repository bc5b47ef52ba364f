--!strict
-- The services that have little to do on a server with no players.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local DEBRIS_LIFETIME = 10
local WORKSPACE_CHILDREN: { [string]: string } = { CurrentCamera = "Camera", Terrain = "Terrain" }

local function nobody(): any
	return nil
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local globals = realm.globals
	local players: Roblox.Methods = { GetPlayerByUserId = nobody, GetPlayerFromCharacter = nobody }
	local debris: Roblox.Methods, workspace: Roblox.Methods = {}, {}
	local workspaceGetters: Roblox.Getters = {}

	function players.GetPlayers(): any
		return {}
	end

	local remote: Roblox.Methods = {}
	function remote.FireAllClients() end

	function debris.AddItem(_: Node, item: any, lifetime: number?)
		if item ~= nil then
			realm.scheduler.task.delay(lifetime or DEBRIS_LIFETIME, item.Destroy, item)
		end
	end

	function workspace.GetServerTimeNow(): number
		return globals.tick()
	end

	function workspaceGetters.DistributedGameTime(): any
		return globals.time()
	end

	for key, className in WORKSPACE_CHILDREN do
		workspaceGetters[key] = function(node: Node): any
			local held = realm.properties.of(node)
			held[key] = held[key] or tree.objectOf(tree.child(node, className) or tree.new(className, className, node))
			return realm.properties.stored(node, key)
		end
	end

	return {
		Debris = { methods = debris },
		Players = { methods = players },
		RemoteEvent = { methods = remote },
		UnreliableRemoteEvent = { methods = remote },
		Workspace = { methods = workspace, getters = workspaceGetters },
	}
end
