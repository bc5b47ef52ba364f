--!strict
-- The engine's classes, as Java reads them from the API database.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.Classes
	local ask = realm.session.backend.ask
	-- Java answers false for a name that it does not know.
	local classes: { [string]: Roblox.Class | false } = {}
	local members: { [string]: { [string]: Roblox.Member | false } } = {}

	local function named(className: string): Roblox.Class?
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
