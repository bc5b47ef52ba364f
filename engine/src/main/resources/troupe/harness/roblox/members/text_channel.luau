--!strict
-- TextChannel, whose work is done in `world/chat`.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	return { TextChannel = { methods = realm.experience.use("world/chat").channelMethods } }
end
