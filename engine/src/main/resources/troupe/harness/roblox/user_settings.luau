--!strict
-- What `UserSettings()` gives, which is outside the DataModel.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.Object
	local settings = realm.tree.new("UserSettings", "UserSettings")
	realm.tree.new("UserGameSettings", "GameSettings", settings)
	return realm.tree.objectOf(settings)
end
