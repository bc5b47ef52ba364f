--!strict
-- Reading and writing the members of an Instance, and the `Instance` library.

local Tree = require("@troupe/roblox/tree")
local World = require("@troupe/roblox/world")

type Node = Tree.Node

-- What a module under `members/` gives its class. A setter gets a value of the property's type.
export type Members = {
	methods: { [string]: (node: Node, ...any) -> ...any }?,
	getters: { [string]: (node: Node) -> any }?,
	setters: { [string]: (node: Node, value: any) -> () }?,
}

-- The module under `members/` that implements each class.
local IMPLEMENTED = {
	Instance = "instance",
	DataModel = "data_model",
	RunService = "run_service",
}

-- These hold a project's modules. Finding a child of one does not need the API database.
local CONTAINERS = { Folder = true, ModuleScript = true, ReplicatedStorage = true, ServerScriptService = true }

return function(world: World.World)
	local tree: Tree.Tree = world.use("tree")
	local nodes, objectOf = tree.nodes, tree.objectOf
	local instances = { implemented = IMPLEMENTED }
	local readers: { [string]: { [string]: (Node) -> any } } = {}

	function instances.membersOf(className: string): Members?
		local module = IMPLEMENTED[className]
		return module and world.use(`members/{module}`)[className]
	end

	local function methodReader(name: string, method: (Node, ...any) -> ...any): (Node) -> any
		local function call(object: any, ...: any): ...any
			return method(nodes[object] or error(`Expected ':' not '.' calling member function {name}`, 0), ...)
		end
		return function()
			return call
		end
	end

	-- How to read a member that this very class implements.
	local function reader(className: string, key: string): ((Node) -> any)?
		local known = readers[className]
		if known and known[key] then
			return known[key]
		end
		local members = instances.membersOf(className)
		local method = members and members.methods and members.methods[key]
		local read = if method then methodReader(key, method) else members and members.getters and members.getters[key]
		if read then
			readers[className] = known or {}
			readers[className][key] = read
		end
		return read
	end

	function instances.missing(node: Node, key: string): string
		local advice = world.use("scripts").advice(node, key)
		return `{key} is not a valid member of {node.className} "{tree.fullName(node)}"{advice}`
	end

	function instances.index(object: any, key: any): any
		local node = nodes[object]
		if type(key) ~= "string" and type(key) ~= "number" then
			error(`invalid argument #2 (string expected, got {world.typeof(key)})`, 0)
		end
		key = tostring(key)
		local read = reader("Instance", key) or reader(node.className, key)
		if read then
			return read(node)
		end
		local child = tree.child(node, key)
		if child and CONTAINERS[node.className] then
			return objectOf(child)
		end
		return objectOf(child or world.use("scripts").standIn(node, key)) or error(instances.missing(node, key), 0)
	end

	return instances
end
