--!strict
-- Compiles a realm's scripts, and is their `require`. What a ModuleScript returned is kept on its node, and so goes
-- when that does. The spec's own realm shares its modules with the spec instead.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

export type Loader = {
	chunkOf: (node: Node) -> Roblox.Fn,
	-- `target` is a ModuleScript of any realm, or a path from the file `from`.
	require: (from: Node | string, target: any) -> any,
}

-- Scripts cannot read the property that decides this, so it is not among the node's.
local function mayLoadStrings(realm: Roblox.Realm): boolean
	local service = if realm.isClient then nil else realm.tree.findService("ServerScriptService")
	local raw = service
		and (
			service.detailed and service.id and realm.ask("details", service.id).LoadStringEnabled
			or service.isSaved and realm.ask("saved", service.id).LoadStringEnabled
		)
	return (if type(raw) == "table" then raw.Bool else raw) == true
end

return function(realm: Roblox.Realm): Loader
	local session, scheduler, tree = realm.session, realm.scheduler, realm.tree
	local loader = ({} :: any) :: Loader
	local isHome = realm == realm.home

	-- A thread that a script starts stops with it, whereas one that the host starts for it does not.
	local function owned(work: any): any
		local context = scheduler.context() or realm.context
		if type(work) == "function" then
			return scheduler.threadIn(context, work)
		elseif type(work) == "thread" then
			scheduler.revive(work, context)
		end
		return work
	end

	local spawn, defer, delay = scheduler.task.spawn, scheduler.task.defer, scheduler.task.delay
	local globals, task = table.clone(realm.globals), table.clone(realm.globals.task)
	function task.spawn(work: any, ...: any): thread
		return spawn(owned(work), ...)
	end
	function task.defer(work: any, ...: any): thread
		return defer(owned(work), ...)
	end
	function task.delay(seconds: any, work: any, ...: any): thread
		return delay(seconds, owned(work), ...)
	end
	globals.task = table.freeze(task)
	function globals.settings()
		error("The current thread cannot call 'settings' (lacking capability Plugin)", 0)
	end
	if not mayLoadStrings(realm) then
		function globals.loadstring()
			error("loadstring() is not available", 0)
		end
	end

	function loader.chunkOf(node)
		local own = table.clone(globals)
		own.script = tree.objectOf(node)
		function own.require(target: any): any
			return loader.require(node, target)
		end
		if node.module then
			return session.modules.compile(node.module, own)
		end
		local chunk, complaint =
			realm.globals.loadstring(realm.properties.stored(node, "Source"), `={tree.fullName(node)}`)
		return setfenv(chunk or error(complaint, 0), setmetatable(own, { __index = getfenv() }) :: any) :: any
	end

	local function walk(start: Node?, steps: { string }): Node?
		local at = start
		for index, step in steps do
			if at and step == ".." then
				at = at.parent
			elseif at and step ~= "." and step ~= "" and not (index == 1 and string.byte(step) == string.byte("@")) then
				at = tree.child(at, step)
			end
		end
		return if at and at.className == "ModuleScript" then at else nil
	end

	-- A path leads through Instances where it can, so that a clone finds its own neighbours.
	local function follow(from: Node, request: string): Node?
		local steps = string.split(string.gsub(request, "%.luau?$", ""), "/")
		if steps[1] == "@game" or steps[1] == "@self" then
			return walk(if steps[1] == "@game" then tree.root else from, steps)
		elseif steps[1] == "." or steps[1] == ".." then
			local isInit = string.find(`/{from.module}`, "/init%.[^/]*$") ~= nil
			return (if isInit then walk(from, steps) else nil) or walk(from.parent, steps)
		end
		return nil
	end

	local function nodeOfFile(file: string): Node
		local server = realm.server
		local source = tree.nodes[server.tree.locate(file)]
		if realm == server or not server.tree.isUnder(source, server.tree.root) then
			return if realm == server then source else realm.replica.smuggle(source)
		end
		return realm.counterpart(source) or error(`{server.tree.fullName(source)} does not replicate to a client`, 0)
	end

	local function resolve(from: Node | string, target: any): Node
		if type(target) == "string" then
			local found = if type(from) == "string" then nil else follow(from, target)
			local file = if type(from) == "string" then from else from.module
			local id = found == nil and file and realm.ask("resolve", file, target)
			if id and string.byte(id) ~= string.byte("@") then
				return nodeOfFile(id)
			end
			return found or error(`cannot resolve require("{target}"): {realm.name} has no such ModuleScript`, 0)
		end
		local node = realm.scripts.checkModule(target)
		if node.realm == realm then
			return node
		end
		return realm.counterpart(node)
			or if node.module then nodeOfFile(node.module) else error(`{node.name} is not in {realm.name}`, 0)
	end

	local function run(node: Node, ...: any)
		if select("#", ...) ~= 1 then
			local name = node.module or tree.fullName(node)
			error(`Module code did not return exactly one value: {name} returned {select("#", ...)}`, 0)
		end
		node.exports = { (...) }
	end

	local function isStillLoading(node: Node): boolean
		local loading = node.loading
		if loading == nil or coroutine.status(loading.thread) == "dead" then
			return false
		end
		local level, fn = 0, nil
		repeat
			fn = debug.info(loading.thread, level, "f")
			level += 1
		until fn == nil or fn == loading.chunk
		return fn ~= nil
	end

	local function load(node: Node)
		while isStillLoading(node) do
			if (node.loading :: any).thread == coroutine.running() then
				error(`Requested module was required recursively: {tree.fullName(node)}`, 0)
			end
			scheduler.task.wait()
		end
		if node.loading then
			error(`Requested module experienced an error while loading: {tree.fullName(node)}`, 0)
		elseif node.link then
			node.exports = { (loader.require(node, tree.objectOf(nodeOfFile(node.link)))) }
		elseif node.data then
			node.exports = { (realm.ask("data", node.module)) }
		elseif node.exports == nil then
			local chunk = loader.chunkOf(node)
			-- A load that raises leaves this behind: catching the error would cost it its traceback.
			node.loading = { chunk = chunk, thread = coroutine.running() }
			run(node, chunk())
			node.loading = nil
		end
	end

	function loader.require(from, target)
		local node = if isHome and type(target) == "string" then nil else resolve(from, target)
		if node and node.exports then
			return node.exports[1]
		end
		-- What a module starts outlives the script that first required it.
		local outer = scheduler.context() and scheduler.moveTo(realm.context)
		local value
		if isHome then
			local file = if type(from) == "string" then from else from.module or from.name
			local found = node or if type(from) == "string" then nil else follow(from, target)
			value = session.modules.require(file, if found then tree.objectOf(found) else target)
		else
			load(node :: Node)
			value = ((node :: Node).exports :: { any })[1]
		end
		if outer then
			scheduler.moveTo(outer)
		end
		return value
	end

	return loader
end
