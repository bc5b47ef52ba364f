--!strict
-- CollectionService.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local tags = realm.tags
	local methods: Roblox.Methods = {}

	-- A client copies only what has tags, or may have had them a moment ago.
	local function copyTagged(): { Node }
		local server = realm.server
		for _, source in server.tree.descendants(server.tree.root) do
			local mayBeTagged = source.pending or ((source.tags or source.detailed) and server.tags.GetTags(source)[1])
			local node = if mayBeTagged then realm.counterpart(source) else nil
			if node then
				realm.properties.of(node)
			end
		end
		return tree.known(tree.root, {})
	end

	local function findTagged(): { Node }
		local found = {}
		local candidates: { Node } = if realm.isClient then copyTagged() else tree.descendants(tree.root)
		for _, node in candidates do
			if node.tags or node.detailed then
				table.insert(found, node)
			end
		end
		return found
	end

	-- Each also serves the service itself, when it is given no Instance.
	for _, name in { "AddTag", "GetTags", "HasTag", "RemoveTag" } do
		local method: (Node, ...any) -> ...any = realm.use("tags")[name]
		methods[name] = function(service: Node, object: any, ...)
			local node = tree.nodes[object]
			if node == nil and select("#", ...) > 0 then
				error(`invalid argument #1 to '{name}' (Instance expected, got {realm.typeof(object)})`, 0)
			end
			return if node then method(node, ...) else method(service, object)
		end
	end

	function methods.GetTagged(_: Node, tag: string)
		local found = {}
		for _, node in findTagged() do
			if tags.HasTag(node, tag) then
				table.insert(found, tree.objectOf(node))
			end
		end
		return found
	end

	function methods.GetAllTags()
		local found = {}
		for _, node in findTagged() do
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

	return { CollectionService = { methods = methods } }
end
