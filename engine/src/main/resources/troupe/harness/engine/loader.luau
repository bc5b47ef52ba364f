--!strict
-- Resolves and loads modules in the real engine. A module comes from the bundle if it is there, and is
-- otherwise compiled afresh from its ModuleScript, since the engine's own `require` never forgets.

local Engine = require("@troupe/engine/types")
local Place = require("@troupe/engine/place")
local Types = require("@troupe/types")

export type Loader = { ask: (question: string, ...any) -> ...any, open: (Types.Environment) -> Types.Loader }

local ASSET = "rbxassetid://"

-- The second module of a file that Rojo maps twice has an id such as `a.luau#2`.
local function fileOf(id: string): string
	return (string.gsub(id, "#%d+$", ""))
end

-- The files that did not fit in the script, as `dev.troupe.backend.bundle.Bundle` packs them.
local function sourcesIn(input: buffer?): { [string]: string }
	local packed = if input then buffer.tostring(input) else ""
	local sources, at = {}, 1
	while at <= #packed do
		local file, source, after = string.unpack(">s4s4", packed, at)
		sources[file], at = source, after
	end
	return sources
end

local Loader = {}

function Loader.new(bundle: Engine.Bundle, place: Place.Place, globals: Types.Globals, input: buffer?): Loader
	local loader = {}
	-- Calling a chunk again gives a fresh module.
	local chunks = table.clone(bundle.chunks)
	-- The engine refuses to require such a ModuleScript, though a spec need not return anything.
	local returnsNothing: { [string]: boolean } = {}

	local sources = sourcesIn(input)

	local function resolve(from: string, target: any): string
		if type(target) == "number" then
			return ASSET .. target
		elseif type(target) ~= "string" then
			if typeof(target) ~= "Instance" or target.ClassName ~= "ModuleScript" then
				error(`Attempted to call require with invalid argument(s): {tostring(target)} is not a ModuleScript`, 0)
			end
			return place.idOf(target :: ModuleScript)
		end
		local link = (bundle.links[fileOf(from)] or {})[target]
		if type(link) == "string" then
			return link
		end
		return place.follow(from, target)
			or error(
				if link
					then link.reason
					else `cannot resolve require("{target}"): only a path that is written out in full is bundled`,
				0
			)
	end

	-- Open Cloud has no `loadstring` unless the place allows it, but it does require a ModuleScript that it has made.
	local function compileAsModule(source: string, name: string): () -> ...any
		local module = globals.Instance.new("ModuleScript")
		module.Name, module.Source = name, `return function(...) {source}\nend`
		return globals.require(module)
	end

	local function compile(id: string): (() -> ...any)?
		local chunk = chunks[fileOf(id)]
		if chunk then
			return chunk
		elseif sources[fileOf(id)] then
			chunks[fileOf(id)] = compileAsModule(sources[fileOf(id)], fileOf(id))
			return chunks[fileOf(id)]
		elseif place.absent[id] then
			error(`{id} should be at {place.absent[id]}, but this place has no such ModuleScript; build it again`, 0)
		end
		local isAllowed, compiled, problem = pcall(function()
			return loadstring(place.sourceOf(id), "=" .. fileOf(id))
		end)
		if not isAllowed then
			isAllowed, compiled = pcall(function()
				return compileAsModule(place.sourceOf(id), fileOf(id))
			end)
		end
		if not isAllowed then
			-- An asset, or a module too long for a script to copy, is left to the engine's `require`.
			return nil
		end
		chunks[fileOf(id)] = compiled or error(problem, 0)
		return compiled
	end

	function loader.ask(question: string, ...: any): ...any
		if question == "resolve" then
			return resolve(...)
		elseif question == "script" then
			return place.scriptOf(...)
		end
		error(`the engine cannot answer "{question}"`)
	end

	function loader.open(environment: Types.Environment): Types.Loader
		local inherit = { __index = setmetatable(environment.shared, { __index = globals }) }
		return function(id, own)
			local chunk = compile(id)
			if chunk == nil then
				local target: unknown = place.scriptOf(id) or tonumber(string.match(id, `^{ASSET}(.*)`) or "")
				if target == nil then
					error(`{id} is not in the bundle`, 0)
				end
				return function()
					return globals.require(target)
				end
			end
			local scope: Types.Globals = own or {}
			function scope.require(target: any): any
				local value = environment.require(id, target)
				if value == nil and returnsNothing[resolve(id, target)] then
					error(`Module code did not return exactly one value: {resolve(id, target)}`, 2)
				end
				return value
			end
			setfenv(chunk, scope)
			setmetatable(scope, inherit)
			return function()
				local results = table.pack(chunk())
				returnsNothing[id] = results.n == 0 and place.scriptOf(id) ~= nil
				return results[1]
			end
		end
	end

	return loader
end

return Loader
