--!strict
-- Some runner scripts start their tests from a loop of their own, which resumes threads from a queue.
-- A test that joins the queue needs that loop, so it is held between tests and never comes to its end.

local Scheduler = require("@troupe/roblox/scheduler")

-- `starter` is the thread in which the script made its call. Whoever resumed it is the loop.
return function(starter: thread): Scheduler.Guest
	local loop: thread?, isHeld = nil, false

	local function resumed(thread: thread, isAwaited: boolean)
		local hasEndedTest = isAwaited and coroutine.status(thread) == "dead" and coroutine.running() == loop
		if (thread == starter or hasEndedTest) and coroutine.isyieldable() then
			loop, isHeld = coroutine.running(), true
			coroutine.yield()
		end
	end

	local function giveTurn(resume: (thread) -> ()): boolean
		if not isHeld then
			return false
		end
		isHeld = false
		resume(loop :: thread)
		return true
	end

	return { resumed = resumed, giveTurn = giveTurn }
end
