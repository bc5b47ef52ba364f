--!strict
-- RaycastResult, which only the engine makes.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.Datatype
	local fields = { "Instance", "Position", "Normal", "Material", "Distance" }
	return realm.datatypes.define("RaycastResult", fields, "RaycastResult{%* @ %*; normal = %*; material = %*}")
end
