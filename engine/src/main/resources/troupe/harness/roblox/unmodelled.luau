--!strict
-- The message for what the engine has and the host does not, with the ways round that.

local Roblox = require("@troupe/roblox/types")

-- `what` is "Class:Method", "Class.Property" or a phrase.
return function(realm: Roblox.Realm, what: string): string
	local remedy = if realm.explorerRules then 'tag this test @Tag("Studio") to run it on' else "run this spec on"
	-- A world runs on no other backend.
	local elsewhere = if realm.scheduler.world then "" else `; {remedy} the studio or cloud backend`
	local message = `{what} is not implemented by the headless Roblox host{elsewhere}`
	local className, mark, member = string.match(what, "^(%w+)([:.])(%w+)$")
	if className and realm.session.backend.identify and not realm.explorerRules and realm.classes.named(className) then
		local value = if mark == ":" then "function(self, ...) end" else "value"
		return `{message}{if elsewhere == "" then ";" else ", or"} supply it with World.stub("{className}", "{member}", {value})`
	end
	return message
end
