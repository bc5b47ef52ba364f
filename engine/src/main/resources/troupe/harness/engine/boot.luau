--!strict
-- The head of every bundle. It gives the harness a `require` and starts the backend.

local chunks: { [string]: () -> any }, bundle: any, owner: unknown = ...
bundle.chunks = chunks

local private: any = setmetatable({}, { __index = getfenv() })
local loaded = {}

function private.require(name: string): any
	if loaded[name] == nil then
		local chunk = chunks[`troupe/harness/{string.sub(name, #"@troupe/" + 1)}.luau`]
			or error(`{name} is not in the bundle`)
		setfenv(chunk, private)
		loaded[name] = { chunk() }
	end
	return loaded[name][1]
end

local locations = private.require("@troupe/engine/locations")(chunks)
private.debug = locations.debug

return private.require("@troupe/backends/engine")(bundle, locations.mapped, getfenv(), owner)
