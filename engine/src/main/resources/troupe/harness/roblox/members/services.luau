--!strict
-- The services that have little to do on a server with no players.

local Instances = require("@troupe/roblox/instances")
local Tree = require("@troupe/roblox/tree")
local World = require("@troupe/roblox/world")

type Node = Tree.Node

local DEBRIS_LIFETIME = 10

local function nobody(): any
	return nil
end

return function(world: World.World): { [string]: Instances.Members }
	local tree: Tree.Tree = world.use("tree")
	local globals = world.session.host.shared
	local players = { GetPlayerByUserId = nobody, GetPlayerFromCharacter = nobody }
	local debris, workspace, workspaceGetters = {}, {}, {}

	function players.GetPlayers(): any
		return {}
	end

	local remote = { methods = { FireAllClients = function() end } }

	function debris.AddItem(_: Node, item: any, lifetime: number?)
		world.scheduler.task.delay(lifetime or DEBRIS_LIFETIME, item.Destroy, item)
	end

	function workspace.GetServerTimeNow(): number
		return globals.tick()
	end

	function workspaceGetters.DistributedGameTime(): any
		return globals.time()
	end

	for key, className in { CurrentCamera = "Camera", Terrain = "Terrain" } do
		workspaceGetters[key] = function(node: Node): any
			local held = world.use("properties").of(node)
			held[key] = held[key] or tree.objectOf(tree.child(node, className) or tree.new(className, className, node))
			return world.use("properties").stored(node, key)
		end
	end

	return {
		Debris = { methods = debris :: any },
		Players = { methods = players :: any },
		RemoteEvent = remote :: any,
		UnreliableRemoteEvent = remote :: any,
		Workspace = { methods = workspace :: any, getters = workspaceGetters },
	}
end
