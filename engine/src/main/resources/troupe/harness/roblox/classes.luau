--!strict
-- The engine's classes, as Java reads them from the API database.

local World = require("@troupe/roblox/world")

export type Class = { lineage: { string }, isService: boolean, isCreatable: boolean }

-- `dev.troupe.roblox.Member`. Only a property has the fields after `owner`.
export type Member = {
	kind: "property" | "method" | "event" | "callback",
	owner: string,
	name: string,
	type: string,
	isEnum: boolean,
	isReadOnly: boolean,
	initial: any,
}

export type Classes = {
	named: (className: string) -> Class?,
	lineage: (className: string) -> { string },
	isA: (className: string, ancestor: string) -> boolean,
	member: (className: string, key: string) -> Member?,
}

return function(world: World.World): Classes
	local ask = world.session.backend.ask
	local classes, members = {}, {}

	local function named(className: string): Class?
		if classes[className] == nil then
			classes[className] = ask("class", className)
		end
		return classes[className] or nil
	end

	-- A project may name a class that is newer than the database.
	local function lineage(className: string): { string }
		local class = named(className)
		return if class then class.lineage else { className, "Instance", "Object" }
	end

	return {
		named = named,
		lineage = lineage,
		isA = function(className, ancestor)
			return table.find(lineage(className), ancestor) ~= nil
		end,
		member = function(className, key)
			local known = members[className] or {}
			members[className] = known
			if known[key] == nil then
				known[key] = ask("member", if named(className) then className else "Instance", key)
			end
			return known[key] or nil
		end,
	}
end
