--!strict
-- Roblox's globals without the engine. Whatever a block does not touch is never loaded.

local Scheduler = require("@troupe/roblox/scheduler")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local World = require("@troupe/roblox/world")
local createGlobals = require("@troupe/roblox/globals")

return function(session: Session.Session): Types.Host
	local explorerRules = session.job.options.explorerRules == true
	local scheduler = Scheduler.new(session, not explorerRules)
	local world = World.new(session, scheduler, explorerRules)
	local shared = createGlobals(world)

	local function resolve(from: string, target: any): string?
		if type(target) ~= "string" then
			return world.scripts.moduleOf(target)
		end
		local id: string = session.backend.ask("resolve", from, target)
		if string.byte(id) ~= string.byte("@") and not string.find(string.lower(id), "%.luau?$") then
			world.scripts.provideData(id, id)
		end
		return id
	end

	return {
		shared = shared,
		own = function(id)
			return { script = world.scriptOf(id) }
		end,
		fileOf = function(id)
			return world.files[id] or id
		end,
		supply = function(name, id)
			world.supplied[name] = id
		end,
		resolve = resolve,
		wantsOneValue = not explorerRules,
		await = scheduler.await,
		finish = scheduler.runOn,
		owner = scheduler.owner,
		task = scheduler.task,
		typeof = world.typeof,
	}
end
