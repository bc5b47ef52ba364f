--!strict
-- The message for what the engine has and the host does not, with the ways round that.

local Roblox = require("@troupe/roblox/types")

-- `what` is "Class:Method", "Class.Property" or a phrase.
return function(realm: Roblox.Realm, what: string): string
	local remedy = if realm.explorerRules then 'tag this test @Tag("Studio") to run it on' else "run this spec on"
	local message = `{what} is not implemented by the headless Roblox host; {remedy} the studio or cloud backend`
	local className, mark, member = string.match(what, "^(%w+)([:.])(%w+)$")
	if className and realm.session.backend.identify and not realm.explorerRules and realm.classes.named(className) then
		local value = if mark == ":" then "function(self, ...) end" else "value"
		return `{message}, or supply it: World.stub("{className}", "{member}", {value})`
	end
	return message
end
