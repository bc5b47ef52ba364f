--!strict
-- Work that the engine does by itself a little later. While none is pending, it costs nothing.

local Roblox = require("@troupe/roblox/types")

export type Upkeep = {
	-- Calls `job` after some seconds, or with none once the running threads have yielded, unless the realm has stopped.
	after: (seconds: number?, job: Roblox.Fn, ...any) -> thread,
	-- Gives a function that asks for `job` in the same way. Asking again before it has run changes nothing.
	once: (seconds: number?, job: () -> ()) -> () -> (),
	cancel: (timer: thread?) -> (),
}

return function(realm: Roblox.Realm): Upkeep
	local task = realm.scheduler.task

	local function run(job: Roblox.Fn, ...: any)
		if not realm.isStopped then
			job(...)
		end
	end

	local function after(seconds: number?, job: Roblox.Fn, ...: any): thread
		local thread = realm.scheduler.threadIn(realm.context, run)
		return if seconds then task.delay(seconds, thread, job, ...) else task.defer(thread, job, ...)
	end

	local function once(seconds: number?, job: () -> ()): () -> ()
		local pending: thread? = nil
		local function begin()
			pending = nil
			job()
		end
		return function()
			if pending == nil or coroutine.status(pending) == "dead" then
				pending = after(seconds, begin)
			end
		end
	end

	local function cancel(timer: thread?)
		if timer and coroutine.status(timer) == "suspended" then
			task.cancel(timer)
		end
	end

	return { after = after, once = once, cancel = cancel }
end
