--!strict
-- BindableEvent and BindableFunction.

local Roblox = require("@troupe/roblox/types")
local cross = require("@troupe/roblox/crossing")

type Node = Roblox.Node

local function same(value: any): any
	return value
end

local function carryAll(...: any): ...any
	return table.unpack(cross(same, ...), 1, select("#", ...))
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree

	local function fire(node: Node, ...: any)
		tree.signal(node, "Event").carry = carryAll
		tree.fire(node, "Event", carryAll(...))
	end

	local function invoke(node: Node, ...: any): ...any
		while not (node.callbacks and node.callbacks.OnInvoke) do
			local reason = `this waits for ever: nothing sets OnInvoke of {tree.fullName(node)}`
			realm.signals.wait(tree.signal(node, "=OnInvoke"), reason)
		end
		return carryAll((node.callbacks :: any).OnInvoke(carryAll(...)))
	end

	return { BindableEvent = { methods = { Fire = fire } }, BindableFunction = { methods = { Invoke = invoke } } }
end
