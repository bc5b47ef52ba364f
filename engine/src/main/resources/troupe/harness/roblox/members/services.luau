--!strict
-- Debris, and what Workspace has besides space.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local DEBRIS_LIFETIME = 10
local PHYSICS_FPS = 60
local WORKSPACE_CHILDREN: { [string]: string } = { CurrentCamera = "Camera", Terrain = "Terrain" }

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local globals = realm.globals
	local debris: Roblox.Methods, workspace: Roblox.Methods = {}, {}
	local workspaceGetters: Roblox.Getters = {}

	function debris.AddItem(_: Node, item: any, lifetime: number?)
		if item ~= nil then
			realm.use("upkeep").after(lifetime or DEBRIS_LIFETIME, item.Destroy, item)
		end
	end

	function workspace.GetServerTimeNow(): number
		return globals.tick()
	end

	function workspace.GetRealPhysicsFPS(): number
		return PHYSICS_FPS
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
		Workspace = { methods = workspace, getters = workspaceGetters },
	}
end
