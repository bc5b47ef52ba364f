--!strict
-- `game`.

local Instances = require("@troupe/roblox/instances")
local Tree = require("@troupe/roblox/tree")
local World = require("@troupe/roblox/world")

return function(world: World.World): { [string]: Instances.Members }
	local tree: Tree.Tree = world.use("tree")
	local methods = {}

	function methods.GetService(_: Tree.Node, className: any)
		return tree.objectOf(tree.service(className))
	end
	function methods.IsLoaded()
		return true
	end

	return { DataModel = { methods = methods :: any } }
end
