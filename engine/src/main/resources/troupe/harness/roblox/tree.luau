--!strict
-- The nodes behind Instances. Those of the Rojo project arrive from Java one folder at a time.

local Roblox = require("@troupe/roblox/types")
local removeItem = require("@troupe/roblox/remove_item")

type Node = Roblox.Node
type Item = { name: string, className: string, parent: number, isTagged: boolean }

-- The children that the engine gives a service in every place, each named for its class.
local BUILT_IN: { [string]: { string } } = {
	StarterPlayer = { "StarterPlayerScripts", "StarterCharacterScripts" },
	Workspace = { "Camera", "Terrain" },
}

-- The values of Workspace.SignalBehavior that defer events, by name and by number.
local DEFERRED: { [any]: "all" | "ancestry" } =
	{ Deferred = "all", [2] = "all", AncestryDeferred = "ancestry", [3] = "ancestry" } :: any
local ANCESTRY_EVENTS = { "AncestryChanged", "ChildAdded", "ChildRemoved", "DescendantAdded", "DescendantRemoving" }

return function(realm: Roblox.Realm): Roblox.Tree
	local ask = realm.ask
	local root: Node = if realm.isClient then realm.replica.root else ask("tree")
	local tree = ({ root = root, nodes = realm.nodes, observers = {} } :: any) :: Roblox.Tree
	local mapped: { [number]: Node } = {}

	local deferral: string? = nil

	local function bind(node: Node, object: any): any
		node.object, tree.nodes[object] = object, node
		return object
	end

	local unopened = {}
	function unopened.__index(node: Node, key: string): string?
		if key ~= "className" then
			return nil
		end
		tree.open(node)
		return node.className
	end

	local function adopt(node: Node, parent: Node?): Node
		local id = node.id :: number
		if mapped[id] == nil then
			mapped[id], node.parent, node.realm = node, parent, realm
			if node.isUnopened then
				setmetatable(node :: any, unopened)
			end
		end
		return mapped[id]
	end

	local function endOf(way: { Node }): Node
		local node = root
		for _, link in way do
			node = adopt(link, if link.detached then nil else node)
		end
		return node
	end

	local function nodeOfFile(id: string): Node
		local node = if realm.isClient
			then realm.replica.smuggle(tree.nodes[realm.server.tree.locate(id)])
			else endOf(ask("locate", id))
		node.moduleId = node.moduleId or id
		return node
	end

	local function addBuiltIn(service: Node)
		for _, className in BUILT_IN[service.className] do
			-- Rojo makes a script of a folder that holds an `init` file, whatever its name.
			local namesake = tree.child(service, className)
			if namesake == nil or namesake.className ~= className then
				tree.new(className, className, service)
			end
		end
	end

	-- The children that the project gives a node follow those that it has from a model file.
	local function settle(node: Node, children: { Node })
		if node.id and not node.leaf then
			for _, child: Node in ask("children", node.id) do
				table.insert(children, adopt(child, node))
			end
		end
		node.children, node.asked = children, nil
		if BUILT_IN[node.className] and not realm.explorerRules then
			addBuiltIn(node)
		end
	end

	function tree.open(top)
		local items: { Item }, nodes: { Node } = ask("model", top.id), {}
		top.isUnopened, top.className, top.children = nil, items[1].className, {}
		for number, item in items do
			local node = if number == 1 then top else tree.new(item.className, item.name, nodes[item.parent])
			node.item, node.detailed =
				{ file = top.id :: number, number = number, nodes = nodes }, node.detailed or item.isTagged
			nodes[number] = node
		end
		settle(top, tree.children(top))
	end

	function tree.children(node)
		if node.children == nil and node.isUnopened then
			tree.open(node)
		elseif node.children == nil then
			settle(node, if node.source then realm.replica.children(node) else {})
		end
		return node.children :: { Node }
	end

	-- Of children that share a name, the first has it.
	local function nameFirst(parent: Node, name: string)
		local first: Node? = nil
		for _, child in parent.children :: { Node } do
			if child.name == name then
				first = child
				break
			end
		end
		(parent.byName :: any)[name] = first
	end

	local function addName(parent: Node, byName: { [string]: Node }, child: Node)
		if byName[child.name] == nil then
			byName[child.name] = child
		else
			local sharedNames = parent.sharedNames or {}
			parent.sharedNames, sharedNames[child.name] = sharedNames, true
		end
	end

	local function dropName(parent: Node, child: Node, name: string)
		if parent.byName == nil or parent.byName[name] ~= child then
			return
		elseif parent.sharedNames and parent.sharedNames[name] then
			nameFirst(parent, name)
		else
			parent.byName[name] = nil
		end
	end

	function tree.append(parent, node)
		table.insert(parent.children or tree.children(parent), node)
		if parent.byName then
			addName(parent, parent.byName, node)
		end
	end

	function tree.remove(parent, node)
		local position = removeItem(tree.children(parent), node)
		dropName(parent, node, node.name)
		return position
	end

	function tree.rename(node, name)
		local parent, old = node.parent, node.name
		if parent and (node.id or node.absence) then
			-- Java knows it by its old name, and it may have a parent that does not list it.
			tree.children(parent)
			parent.byName = nil
		end
		node.name = name
		if parent and parent.byName then
			dropName(parent, node, old)
			addName(parent, parent.byName, node)
			if parent.byName[name] ~= node then
				nameFirst(parent, name)
			end
		end
	end

	function tree.new(className, name, parent)
		local node: Node = { realm = realm, className = className, name = name, parent = parent, object = nil }
		if parent then
			tree.append(parent, node)
		end
		return node
	end

	function tree.objectOf(node)
		return node and (node.object or bind(node, node.realm.newInstance(node)))
	end

	function tree.objectsOf(nodes)
		local objects = table.create(#nodes)
		for index, node in nodes do
			objects[index] = tree.objectOf(node)
		end
		return objects
	end

	function tree.child(node, name)
		if node.byName then
			return node.byName[name]
		end
		local isUnread = node.children == nil and node.id and not (node.leaf or node.isUnopened)
		if isUnread and not BUILT_IN[node.className] then
			-- A block that wants one module of a large folder is not sent the others.
			local asked = node.asked or {}
			if asked[name] == nil then
				local child = ask("child", node.id, name)
				node.asked, asked[name] = asked, child and adopt(child, node)
			end
			return asked[name] or nil
		end
		local children, byName = tree.children(node), {}
		for _, child in children do
			addName(node, byName, child)
		end
		node.byName = byName
		return byName[name]
	end

	function tree.descendants(node, into)
		local found = into or {}
		for _, child in tree.children(node) do
			table.insert(found, child)
			tree.descendants(child, found)
		end
		return found
	end

	function tree.known(node, into)
		if node.children then
			for _, child in node.children do
				table.insert(into, child)
				tree.known(child, into)
			end
		end
		return into
	end

	function tree.isUnder(node, ancestor)
		local above = node.parent
		while above and above ~= ancestor do
			above = above.parent
		end
		return above ~= nil
	end

	function tree.fullName(node)
		local parent = node.parent
		return if parent and parent ~= root then `{tree.fullName(parent)}.{node.name}` else node.name
	end

	function tree.advice(node, name)
		local id = (node.source or node).id
		local reason = id and ask("absent", id, name)
		return if reason then `: {reason}` else node.absence or ""
	end

	function tree.findService(className)
		for _, child in tree.children(root) do
			-- A model file is opened only if it may be the service.
			if (not child.isUnopened or child.name == className) and child.className == className then
				return child
			end
		end
		return nil
	end

	function tree.service(className)
		local service = tree.findService(className)
			or (realm.isClient and realm.replica.find(realm.server.tree.service(className)))
			or tree.new(className, className, root)
		service.isLocked = true
		return service
	end

	tree.endOf = endOf

	function tree.locate(id)
		return tree.objectOf(nodeOfFile(id))
	end

	function tree.referent(node, number)
		if node.item then
			return node.item.nodes[number]
		end
		local way = ask("referent", number)
		return if #way > 0 then endOf(way) else nil
	end

	-- Scripts cannot read this property, so it is not among a node's.
	local function readDeferral(): string
		local workspace = realm.server.tree.service("Workspace")
		local raw = workspace.detailed and workspace.id and ask("details", workspace.id).SignalBehavior
			or workspace.isSaved and ask("saved", workspace.id).SignalBehavior
		return not realm.explorerRules and DEFERRED[if type(raw) == "table" then raw.Enum else raw] or "none"
	end

	local function newSignal(key: string, name: string): Roblox.Signal
		local signal = realm.signals.new(name)
		deferral = deferral or readDeferral()
		signal.isDeferred = deferral == "all" or (deferral == "ancestry" and table.find(ANCESTRY_EVENTS, key) ~= nil)
		signal.context = if realm == realm.home then nil else realm.context
		signal.experience = if realm.context and realm.experience.isChaotic then realm.experience else nil
		return signal
	end

	function tree.signal(node, key, name)
		local signals = node.signals or {}
		node.signals = signals
		signals[key] = signals[key] or newSignal(key, name or key)
		return signals[key]
	end

	function tree.fire(node, key, ...)
		local signal = node.signals and node.signals[key]
		if signal then
			realm.signals.fire(signal, ...)
		end
	end

	function tree.tellClients(node, key, ...)
		if realm.journal and not realm.isClient then
			realm.journal.note("event", node, key, nil, table.pack(...))
		end
	end

	function tree.broadcast(node, key, ...)
		tree.tellClients(node, key, ...)
		tree.fire(node, key, ...)
	end

	root.isLocked, root.realm = true, realm
	bind(root, realm.game)
	bind(tree.service("Workspace"), realm.workspace)
	for id, object in realm.scriptsById do
		bind(nodeOfFile(id), object)
	end
	return tree
end
