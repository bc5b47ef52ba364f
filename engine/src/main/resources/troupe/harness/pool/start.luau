--!strict
-- The second chunk of a pooled process. It gives the harness a `require`, and serves blocks.

local runtime: any, greeting: any = ...

local sources: { [string]: string } = greeting.harness
local loaded: { [string]: { any } } = {}
local requirer: any = { modules = {} }

local function harness(name: string): any
	if loaded[name] == nil then
		local source = sources[name] or requirer.fetch(name)
		local file = `@{greeting.folder}{string.sub(name, #"@troupe/" + 1)}.luau`
		loaded[name] = { runtime.load(runtime.compile(source), file)() }
	end
	return loaded[name][1]
end

local modules, info = requirer.modules, debug.info

-- A loaded chunk remembers this function, so it serves every block. It resolves against the nearest
-- module on the stack, so `pcall(require, path)` works too.
-- selene: allow(incorrect_standard_library_use)
function require(target: any): any
	local source, level = info(2, "s"), 2
	if modules[source] == nil and type(target) == "string" and string.sub(target, 1, 8) == "@troupe/" then
		return harness(target)
	end
	while source ~= nil and modules[source] == nil do
		level += 1
		source = info(level, "s")
	end
	return requirer.require(source or requirer.spec, target)
end

harness("@troupe/pool/serve")(runtime, greeting, requirer)
