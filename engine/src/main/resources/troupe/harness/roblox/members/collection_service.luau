--!strict
-- CollectionService.

local Instances = require("@troupe/roblox/instances")
local Tree = require("@troupe/roblox/tree")
local World = require("@troupe/roblox/world")

type Node = Tree.Node

return function(world: World.World): { [string]: Instances.Members }
	local tree: Tree.Tree = world.use("tree")
	local tags, methods = world.use("tags"), {}

	-- A model file has children that cannot be read, which should not stop a search for other things.
	local function findTagged(node: Node, found: { Node }): { Node }
		local isReadable, children = pcall(tree.children, node)
		for _, child in if isReadable then children else {} do
			if child.tags or child.detailed then
				table.insert(found, child)
			end
			findTagged(child, found)
		end
		return found
	end

	-- Each also serves the service itself, when it is given no Instance.
	for _, name in { "AddTag", "GetTags", "HasTag", "RemoveTag" } do
		methods[name] = function(service: Node, object: any, ...)
			local node = tree.nodes[object]
			if node == nil and select("#", ...) > 0 then
				error(`invalid argument #1 to '{name}' (Instance expected, got {world.typeof(object)})`, 0)
			end
			return if node then tags[name](node, ...) else tags[name](service, object)
		end
	end

	function methods.GetTagged(_: Node, tag: string)
		local found = {}
		for _, node in findTagged(tree.root, {}) do
			if tags.HasTag(node, tag) then
				table.insert(found, tree.objectOf(node))
			end
		end
		return found
	end

	function methods.GetAllTags()
		local found = {}
		for _, node in findTagged(tree.root, {}) do
			for _, tag in tags.GetTags(node) do
				if not table.find(found, tag) then
					table.insert(found, tag)
				end
			end
		end
		return found
	end

	function methods.GetInstanceAddedSignal(service: Node, tag: string)
		return tree.signal(service, `+{tag}`, "InstanceAdded").object
	end

	function methods.GetInstanceRemovedSignal(service: Node, tag: string)
		return tree.signal(service, `-{tag}`, "InstanceRemoved").object
	end

	return { CollectionService = { methods = methods :: any } }
end
