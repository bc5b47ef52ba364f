--!strict
-- Messages to an Actor. They arrive once the sender has yielded, and their tables are copies.

local Roblox = require("@troupe/roblox/types")
local cross = require("@troupe/roblox/crossing")

type Node = Roblox.Node

local function sendable(value: any): any
	return if type(value) == "function" then error("A function cannot be sent to an Actor", 0) else value
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local methods: Roblox.Methods = {}

	function methods.BindToMessage(actor: Node, topic: string, handler: any)
		return tree.signal(actor, `#{topic}`, topic).object:Connect(handler)
	end
	methods.BindToMessageParallel = methods.BindToMessage

	function methods.SendMessage(actor: Node, topic: string, ...: any)
		local message = cross(sendable, ...)
		realm.use("upkeep").after(nil, tree.fire, actor, `#{topic}`, table.unpack(message, 1, message.n))
	end

	return { Actor = { methods = methods } }
end
