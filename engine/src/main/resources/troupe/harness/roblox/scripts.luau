--!strict
-- Which module a ModuleScript is, and what stands in for one that is not installed.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local PACKAGE_FOLDERS = { Packages = true, DevPackages = true, Dev = true }

return function(world: Roblox.World): Roblox.Scripts
	local session, scripts = world.session, {}
	local provided: { [string]: boolean } = {}
	local copies = 0

	function scripts.provideData(id: string, file: string)
		if not provided[id] then
			session.modules.provide(id, session.backend.ask("data", file))
			provided[id] = true
		end
	end

	-- Each Instance is a module of its own, even a clone or a file that the project maps twice.
	local function newId(node: Node, file: string): string
		if node.id and world.scriptsById[file] == nil then
			return file
		end
		copies += 1
		local id = `{file}#{copies}`
		world.files[id] = file
		return id
	end

	function scripts.moduleOf(target: any): string
		if type(target) == "number" then
			world.refuse("Requiring an asset by its id")
		end
		local tree = world.tree
		local node = tree.nodes[target]
		if node == nil or node.className ~= "ModuleScript" then
			local given = if node
				then `the {node.className} {tree.fullName(node)}{tree.advice(node, "")}`
				else `a {world.typeof(target)}`
			error(`Attempted to call require with invalid argument(s): expected a ModuleScript, got {given}`, 0)
		elseif node.moduleId then
			return node.moduleId
		end
		local file = node.module or world.refuse(`Requiring {tree.fullName(node)}, which does not come from a file,`)
		local id = newId(node, file)
		node.moduleId, world.scriptsById[id] = id, target
		if node.data then
			scripts.provideData(id, file)
		end
		return id
	end

	function scripts.standIn(parent: Node, name: string): Node?
		local id = world.supplied[name]
		if id == nil and not (PACKAGE_FOLDERS[name] and next(world.supplied)) then
			return nil
		end
		local node = world.tree.new(if id then "ModuleScript" else "Folder", name)
		node.parent, node.moduleId, node.isLocked = parent, id, true
		node.absence = world.tree.advice(parent, name)
		node.absence = if node.absence == "" then `: {name} does not exist; run \`wally install\`` else node.absence
		return node
	end

	return scripts
end
