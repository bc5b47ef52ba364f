--!strict
-- ContextActionService's stack of bound actions.

local Events = require("@troupe/roblox/input/events")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local DEFAULT_PRIORITY = 2000

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local events: Events.Events = realm.use("input/events")
	local bindings, stackOrder = events.bindings, 0
	local methods: Roblox.Methods = {}

	local function find(name: string): (Events.Binding?, number)
		for index, binding in bindings do
			if binding.name == name then
				return binding, index
			end
		end
		return nil, 0
	end

	function methods.UnbindAction(_: Node, name: string)
		local binding, index = find(name)
		if binding then
			table.remove(bindings, index)
		end
	end

	function methods.UnbindAllActions()
		table.clear(bindings)
	end

	function methods.BindActionAtPriority(node: Node, name: any, handler: any, hasButton: any, priority: any, ...: any)
		if type(handler) ~= "function" then
			realm.datatypes.reject(handler, "function")
		end
		methods.UnbindAction(node, name)
		stackOrder += 1
		local level, position = realm.datatypes.float(priority), 1
		while bindings[position] and bindings[position].info.priorityLevel > level do
			position += 1
		end
		local info =
			{ inputTypes = { ... }, priorityLevel = level, stackOrder = stackOrder, createTouchButton = hasButton }
		table.insert(
			bindings,
			position,
			{ name = name, handler = handler, owner = realm.scheduler.owner(), info = info :: any }
		)
	end

	function methods.BindAction(node: Node, name: any, handler: any, hasButton: any, ...: any)
		methods.BindActionAtPriority(node, name, handler, hasButton, DEFAULT_PRIORITY, ...)
	end

	function methods.GetBoundActionInfo(_: Node, name: string): any
		local binding = find(name)
		return if binding then table.clone(binding.info) else {}
	end

	function methods.GetAllBoundActionInfo()
		local all = {}
		for _, binding in bindings do
			all[binding.name] = table.clone(binding.info)
		end
		return all
	end

	for _, detail in { "Description", "Image", "Position", "Title" } do
		methods[`Set{detail}`] = function(_: Node, name: string, value: any)
			local binding = find(name)
			if binding then
				binding.info[string.lower(detail)] = value
			end
		end
	end

	-- Only a touch screen has buttons.
	function methods.GetButton(): any
		return nil
	end

	return { ContextActionService = { methods = methods } }
end
