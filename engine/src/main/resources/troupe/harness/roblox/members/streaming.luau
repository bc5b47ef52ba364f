--!strict
-- Nothing is streamed here: every client has all of Workspace, so asking for some of it changes nothing.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local player: Roblox.Methods = {}

	function player.RequestStreamAroundAsync(_: Node, position: any)
		realm.vector3.type.check(position)
		realm.experience.travel(0)
	end

	function player.AddReplicationFocus(_: Node, part: any)
		if not (realm.tree.nodes[part] and part:IsA("BasePart")) then
			realm.datatypes.reject(part, "BasePart")
		end
	end
	player.RemoveReplicationFocus = player.AddReplicationFocus

	return { Player = { methods = player } }
end
