--!strict
-- What every kind of Pages does.

local Answers = require("@troupe/roblox/cloud/answers")
local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}

	function methods.GetCurrentPage(node)
		return table.clone(Answers.stateOf(node).items)
	end

	function methods.AdvanceToNextPageAsync(node)
		if realm.properties.of(node).IsFinished then
			error("No pages to advance to", 0)
		end
		Answers.turnPage(realm, node)
	end

	return { Pages = { methods = methods } }
end
