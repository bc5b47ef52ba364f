--!strict
-- Runs a thread to its end in real time: a host's `await`.

local Types = require("@troupe/types")

local Await = {}

local function once(body: () -> (), _limitMs: number): (thread?, boolean?)
	local thread = coroutine.create(body)
	coroutine.resume(thread)
	return if coroutine.status(thread) == "dead" then nil else thread, false
end

-- Without a `task` library, nothing can resume a thread that yields.
function Await.on(task: Types.Task?): (body: () -> (), limitMs: number) -> (thread?, boolean?)
	if task == nil then
		return once
	end
	local alarm: (seconds: number, ring: (boolean?) -> ()) -> thread = task.alarm or task.delay
	return function(body, limitMs)
		local waiter: thread? = nil
		local late = true
		local function wake(isStuck: boolean?)
			local sleeper = waiter
			waiter = nil
			if sleeper then
				late = isStuck ~= true
				task.defer(sleeper)
			end
		end
		local thread = coroutine.create(function()
			body()
			wake()
		end)
		task.spawn(thread)
		if coroutine.status(thread) ~= "dead" then
			waiter = coroutine.running()
			local timer = alarm(math.max(limitMs, 0) / 1000, wake)
			coroutine.yield()
			if coroutine.status(timer) ~= "dead" then
				coroutine.close(timer)
			end
		end
		return if coroutine.status(thread) == "dead" then nil else thread, late
	end
end

return Await
