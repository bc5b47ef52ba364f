--!strict
-- Runs the callback of an UpdateAsync, which has a thread of its own and may not yield.

local Roblox = require("@troupe/roblox/types")

-- Gives what it returned, or nil if it raised or yielded. Either is reported as any script's error is.
return function(realm: Roblox.Realm, callback: Roblox.Fn, old: any, detail: any): { any }?
	local scheduler = realm.scheduler
	local results: { any }? = nil
	local thread = scheduler.task.spawn(function()
		results = { callback(old, detail) }
	end)
	if coroutine.status(thread) ~= "dead" then
		scheduler.task.cancel(thread)
		scheduler.task.spawn(function()
			error("Transform function error: Callbacks cannot yield", 0)
		end)
	end
	return results
end
