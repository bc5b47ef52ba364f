--!strict
-- Which module a ModuleScript is, and what stands in for one that is not installed.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local PACKAGE_FOLDERS = { Packages = true, DevPackages = true, Dev = true }

return function(realm: Roblox.Realm): Roblox.Scripts
	local session, scripts = realm.session, {}
	local provided: { [string]: boolean } = {}
	local running: { [Node]: true? } = {}
	local copies = 0

	function scripts.provideData(id: string, file: string)
		if not provided[id] then
			session.modules.provide(id, session.backend.ask("data", file))
			provided[id] = true
		end
	end

	-- Each Instance is a module of its own, even a clone or a file that the project maps twice.
	local function newId(node: Node, file: string): string
		if (node.source or node).id and realm.scriptsById[file] == nil then
			return file
		end
		copies += 1
		local id = `{file}#{copies}`
		realm.files[id] = file
		return id
	end

	-- The Instance that a string means to a script with no file, by the engine's rules.
	local function follow(from: Node, request: string): Roblox.Object
		local steps = string.split(request, "/")
		local starts: { [string]: Node? } = {
			["@self"] = from,
			["@game"] = realm.tree.root,
			["."] = from.parent,
			[".."] = from.parent and from.parent.parent,
		}
		local at = starts[table.remove(steps, 1) :: string]
		for _, step in steps do
			at = at and if step == ".." then at.parent elseif step == "." then at else realm.tree.child(at, step)
		end
		return realm.tree.objectOf(at)
			or error(
				`cannot resolve require("{request}"): there is no such Instance from {realm.tree.fullName(from)}`,
				0
			)
	end

	-- Runs a script that has no file: one from a model, or whose Source a spec has set.
	local function runSource(node: Node): string
		local name = realm.tree.fullName(node)
		if running[node] then
			error(`cyclic require detected at {name}`, 0)
		end
		copies += 1
		local id = `{name}#{copies}`
		realm.scriptsById[id] = node.object
		local own = (session.host.own :: (string) -> Roblox.Fields)(id)
		function own.require(target: any): any
			return session.modules.require(id, if type(target) == "string" then follow(node, target) else target)
		end
		local chunk, complaint = realm.globals.loadstring(node.object.Source, `={name}`)
		local outer = setmetatable(table.clone(realm.globals), { __index = getfenv() })
		setfenv(chunk or error(complaint, 0), setmetatable(own, { __index = outer }) :: any)
		running[node] = true
		local results = table.pack(pcall(chunk :: Roblox.Fn))
		running[node] = nil
		if not results[1] or results.n ~= 2 then
			error(
				if results[1]
					then `Module code did not return exactly one value: {name} returned {results.n - 1}`
					elseif
						type(results[2]) == "string"
					then `Requested module experienced an error while loading: {results[2]}`
					else results[2],
				0
			)
		end
		session.modules.provide(id, results[2])
		node.moduleId = id
		return id
	end

	function scripts.checkModule(target: any): Node
		if type(target) == "number" then
			realm.refuse("Requiring an asset by its id")
		end
		local tree = realm.tree
		local node = tree.nodes[target]
		if node == nil or node.className ~= "ModuleScript" then
			local given = if node
				then `the {node.className} {tree.fullName(node)}{tree.advice(node, "")}`
				else `a {realm.typeof(target)}`
			error(`Attempted to call require with invalid argument(s): expected a ModuleScript, got {given}`, 0)
		end
		return node
	end

	function scripts.moduleOf(target: any): string
		local tree, node = realm.tree, scripts.checkModule(target)
		if node.realm ~= realm then
			local id = `{tree.fullName(node)} in {node.realm.name}`
			session.modules.provide(id, node.realm.use("world/loader").require(node, target))
			return id
		elseif node.moduleId then
			return node.moduleId
		end
		local file, link = node.module, node.link
		if link then
			local name = tree.fullName(node)
			local linked: Roblox.Object = nil
			session.modules.define(name, function()
				linked = linked or tree.locate(link)
				return session.modules.require(name, linked)
			end)
			node.moduleId = name
			return name
		elseif file == nil then
			return runSource(node)
		end
		local id = newId(node, file)
		node.moduleId, realm.scriptsById[id] = id, target
		if node.data then
			scripts.provideData(id, file)
		end
		return id
	end

	function scripts.standIn(parent: Node, name: string): Node?
		local id = realm.supplied[name]
		if id == nil and not (PACKAGE_FOLDERS[name] and next(realm.supplied)) then
			return nil
		end
		local node = realm.tree.new(if id then "ModuleScript" else "Folder", name)
		node.parent, node.moduleId, node.isLocked = parent, id, true
		node.absence = realm.tree.advice(parent, name)
		node.absence = if node.absence == "" then `: {name} does not exist; run \`wally install\`` else node.absence
		return node
	end

	return scripts
end
