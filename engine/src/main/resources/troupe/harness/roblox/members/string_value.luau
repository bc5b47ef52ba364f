--!strict
-- The limit on what a StringValue holds.

local Roblox = require("@troupe/roblox/types")

local MAX_LENGTH = 200_000

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local function setValue(node: Roblox.Node, text: any)
		if #text > MAX_LENGTH then
			error("String too long", 0)
		end
		realm.properties.store(node, "Value", text)
	end

	return { StringValue = { setters = { Value = setValue } } }
end
