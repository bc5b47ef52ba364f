--!strict
-- Seat and VehicleSeat.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}

	function methods.Sit(seat: Roblox.Node, humanoid: any)
		local node = realm.tree.nodes[humanoid]
		if node == nil or node.className ~= "Humanoid" then
			realm.datatypes.reject(humanoid, "Humanoid")
		end
		realm.use("space/seats").sit(seat, node)
	end

	return { Seat = { methods = methods }, VehicleSeat = { methods = methods } }
end
