--!strict
-- BindableEvent and BindableFunction.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

-- A table crosses as a copy with no metatable: of its list if it has one, or else with string keys.
local function carry(value: any, open: { [any]: boolean }): any
	if type(value) ~= "table" then
		return value
	elseif open[value] then
		error("tables cannot be cyclic", 0)
	end
	local copy, isList = {}, rawlen(value) > 0
	open[value] = true
	for key, item in next, value do
		if type(key) == "boolean" and not isList then
			error("Invalid table key type used", 0)
		elseif not isList or (type(key) == "number" and key >= 1 and key <= rawlen(value)) then
			copy[if isList then key else tostring(key)] = carry(item, open)
		end
	end
	open[value] = nil
	return copy
end

local function carryAll(...: any): ...any
	local values = table.pack(...)
	for index = 1, values.n do
		values[index] = carry(values[index], {})
	end
	return table.unpack(values, 1, values.n)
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
