--!strict
-- The runtime's `task` library, with an account of the threads that wait in it. That tells when a
-- block has left one behind, and when it mostly sleeps.

local Pool = require("@troupe/pool/types")

-- How long the threads that outlive a block's last test have to end, or to fail.
local SETTLE_SECONDS = 0.25

-- A block that has slept this long, and for half of its time, leaves its core to another.
local SLEEPY_SECONDS = 0.01

local Threads = {}

function Threads.new(task: any, hooks: Pool.Hooks)
	local threads = {}
	-- When each waiting thread expects to run again.
	local waiting: { [thread]: number } = {}
	local began, slept, sleepsUntil, isSleepy = 0, 0, 0, false

	local function sleep(from: number, to: number)
		slept += math.max(to - math.max(from, sleepsUntil), 0)
		sleepsUntil = math.max(sleepsUntil, to)
		if not isSleepy and slept >= SLEEPY_SECONDS and 2 * slept >= sleepsUntil - began then
			isSleepy = true
			hooks.emit("sleepy")
		end
	end

	local function dueIn(seconds: any): number
		return os.clock() + (if type(seconds) == "number" and seconds > 0 then seconds else 0)
	end

	local function resumed(thread: thread, ok: boolean, ...: any): ...any
		waiting[thread] = nil
		if not ok then
			error((...), 0)
		end
		return ...
	end

	-- Wraps a library function that may yield.
	function threads.tracked(fn: (...any) -> ...any): (...any) -> ...any
		return function(...)
			local thread = coroutine.running()
			waiting[thread] = 0
			return resumed(thread, pcall(fn, ...))
		end
	end

	local library = table.clone(task)

	function library.wait(seconds: any): any
		local thread, now = coroutine.running(), os.clock()
		waiting[thread] = dueIn(seconds)
		sleep(now, waiting[thread])
		local waited = task.wait(seconds)
		waiting[thread] = nil
		sleep(now, os.clock())
		return waited
	end

	-- A thread of our own holds the place of `routine` in the runtime's queue.
	local function expecting(schedule: (...any) -> thread, due: number, routine: any, ...: any): thread
		local thread = schedule(routine, ...)
		local marker = schedule(function() end)
		waiting[marker] = due
		return thread
	end

	function library.defer(...: any): thread
		return expecting(task.defer, 0, ...)
	end

	function library.delay(seconds: any, ...: any): thread
		local thread = task.delay(seconds, ...)
		waiting[thread] = dueIn(seconds)
		return thread
	end

	threads.library = table.freeze(library)

	-- The soonest that a waiting thread expects to run, if there is one.
	local function nextDue(): number?
		local soonest = nil
		for thread, due in waiting do
			if coroutine.status(thread) == "dead" then
				waiting[thread] = nil
			else
				soonest = math.min(soonest or due, due)
			end
		end
		return soonest
	end

	function threads.begin()
		began, slept, sleepsUntil, isSleepy = os.clock(), 0, 0, false
	end

	-- Lets the threads that are nearly done finish, and returns whether that was all of them.
	function threads.settle(): boolean
		local due, deadline = nextDue(), os.clock() + SETTLE_SECONDS
		if due and due < deadline then
			hooks.emit("step", "(teardown)", 60_000)
		end
		while due and math.max(due, os.clock()) < deadline do
			task.wait()
			due = nextDue()
		end
		return due == nil
	end

	return threads
end

return Threads
