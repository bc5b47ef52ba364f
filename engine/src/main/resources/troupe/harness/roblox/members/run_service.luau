--!strict
-- RunService: the frames, and where the code is running.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

-- In the order in which a frame fires them. Its timers wake between the two lists.
local BEFORE_TIMERS = { "RenderStepped", "PreRender", "PreAnimation", "Stepped", "PreSimulation", "PostSimulation" }
local AFTER_TIMERS = { "Heartbeat" }

-- A server in Studio, as after pressing Run.
local CONTEXT: { [string]: boolean } =
	{ IsServer = true, IsStudio = true, IsRunning = true, IsRunMode = true, IsClient = false, IsEdit = false }

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local service = tree.service("RunService")
	local methods: Roblox.Methods = {}
	local getters: Roblox.Getters = {}
	local bindings: { { name: string, priority: number, fn: (number) -> (), owner: number? } } = {}
	local time = realm.globals.time

	local function fire(names: { string }, delta: number)
		for _, name in names do
			if name == "Stepped" then
				tree.fire(service, name, time(), delta)
			else
				tree.fire(service, name, delta)
			end
		end
	end

	realm.scheduler.frames = {
		isWatched = function()
			if service.signals then
				for _, signal in service.signals do
					if #signal.connections > 0 and getters[signal.name] then
						return true
					end
				end
			end
			return #bindings > 0
		end,
		before = function(delta)
			for _, binding in table.clone(bindings) do
				realm.scheduler.start(binding.fn, binding.owner, delta)
			end
			fire(BEFORE_TIMERS, delta)
		end,
		after = function(delta)
			fire(AFTER_TIMERS, delta)
		end,
	}

	for _, names in { BEFORE_TIMERS, AFTER_TIMERS } do
		for _, name in names do
			getters[name] = function(): any
				return tree.signal(service, name).object
			end
		end
	end
	for name, answer in CONTEXT do
		methods[name] = function()
			return answer and not realm.explorerRules
		end
	end

	function methods.BindToRenderStep(_: Node, name: string, priority: number, fn: (number) -> ())
		local position = #bindings + 1
		while position > 1 and bindings[position - 1].priority > priority do
			position -= 1
		end
		table.insert(bindings, position, { name = name, priority = priority, fn = fn, owner = realm.scheduler.owner() })
	end

	function methods.UnbindFromRenderStep(_: Node, name: string)
		for index = #bindings, 1, -1 do
			if bindings[index].name == name then
				table.remove(bindings, index)
			end
		end
	end

	return { RunService = { methods = methods, getters = getters } }
end
