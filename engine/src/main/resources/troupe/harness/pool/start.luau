--!strict
-- The second chunk of a pooled process. It gives the harness a `require`, and serves blocks.

local runtime: any, greeting: any = ...

local sources: { [string]: string } = greeting.harness
local loaded: { [string]: { any } } = {}

-- The harness has globals of its own, whatever a spec assigns to the process's.
local private = table.clone(runtime.standard)

-- Lune 0.8 has no library of that name, and the host's datatypes are made of it.
if type(private.vector) ~= "table" then
	private.vector = setmetatable({}, {
		__index = function()
			error(`Roblox's datatypes need Lune 0.9 or later, and this is {_VERSION}`, 0)
		end,
	})
end

function private.require(name: string): any
	if loaded[name] == nil then
		local source = sources[name] or greeting.fetch(name)
		local file = `@{greeting.folder}{string.sub(name, #"@troupe/" + 1)}.luau`
		loaded[name] = { runtime.load(runtime.compile(source), file, private)() }
	end
	return loaded[name][1]
end

table.freeze(private).require("@troupe/pool/serve")(runtime, greeting)
