--!strict
-- The runtime's `task` library, with an account of the threads that wait in it. That tells when a
-- block has left one behind, and when nothing is left that could resume a test.

local Failure = require("@troupe/failure")
local Pool = require("@troupe/pool/types")
local Types = require("@troupe/types")

-- How long the threads that outlive a block's last test have to end, or to fail, at the least.
local SETTLE_SECONDS = 1.25

-- How far a thread that has stopped yielding may overrun that, before it is stopped from outside.
local OVERRUN_MS = 10_000

-- A test is given up once nothing at all has been waiting for this many looks in a row.
local LOOK_SECONDS, IDLE_LOOKS = 0.25, 8

-- The chunk in which a thread of Lune's waits for the system.
local POLLER = "__mlua_async_poll"

type Function = (...any) -> ...any

local function nothing() end

local function dueIn(seconds: any): number
	return os.clock() + (if type(seconds) == "number" and seconds > 0 then seconds else 0)
end

local Threads = {}

function Threads.new(task: Types.Task, hooks: Pool.Hooks)
	local threads = {}
	-- When each waiting thread expects to run again.
	local waiting: { [thread]: number } = {}
	-- The methods of a socket or a child process cannot be wrapped, so these threads are inspected.
	local spawned: { [thread]: boolean } = setmetatable({}, { __mode = "k" }) :: any

	local function nextDue(): number?
		if hooks.isTainted() then
			for thread in spawned do
				if waiting[thread] == nil and debug.info(thread, 1, "s") == POLLER then
					return 0
				end
			end
		end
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

	local function resumed(thread: thread, ok: boolean, ...: any): ...any
		waiting[thread] = nil
		if not ok then
			error((...), 0)
		end
		return ...
	end

	-- Wraps a library function that may yield.
	function threads.tracked(fn: Function): Function
		return function(...)
			local thread = coroutine.running()
			waiting[thread] = 0
			return resumed(thread, pcall(fn, ...))
		end
	end

	local library = table.clone(task)
	threads.library = library

	function library.wait(seconds: any): any
		local thread = coroutine.running()
		waiting[thread] = dueIn(seconds)
		return resumed(thread, pcall(task.wait, seconds))
	end

	local function noted(thread: thread): thread
		spawned[thread] = true
		return thread
	end

	threads.coroutine = table.clone(coroutine)

	function threads.coroutine.create(body: any): thread
		return noted(coroutine.create(body))
	end

	function threads.coroutine.wrap(body: any): any
		return coroutine.wrap(if type(body) ~= "function"
			then body
			else function(...)
				noted(coroutine.running())
				return body(...)
			end)
	end
	table.freeze(threads.coroutine)

	function library.spawn(...: any): thread
		return noted(task.spawn(...))
	end

	function library.defer(...: any): thread
		-- The deferred thread may go on to wait for anything, so another holds its place in the queue.
		waiting[task.defer(nothing)] = 0
		return noted(task.defer(...))
	end

	function library.delay(seconds: any, body: any, ...: any): thread
		-- Lute's `delay` does not return its thread.
		local thread = if type(body) == "function" then coroutine.create(body) else body
		task.delay(seconds, thread, ...)
		local due = dueIn(seconds)
		waiting[thread] = due
		-- Once it has been resumed, it may yield with nothing to wake it, and must not be waited for.
		task.delay(seconds, function()
			task.wait()
			if waiting[thread] == due then
				waiting[thread] = nil
			end
		end)
		return noted(thread)
	end

	-- What the harness has beyond the library that specs get.
	threads.task = table.clone(table.freeze(library))
	threads.task.spawn = task.spawn

	function threads.task.isIdle(): boolean
		return nextDue() == nil
	end

	function threads.task.abandon()
		for thread in waiting do
			if coroutine.status(thread) == "suspended" then
				hooks.taint()
				coroutine.close(thread)
			end
		end
		table.clear(spawned)
	end

	function threads.task.alarm(seconds: number, ring: (isStuck: boolean?) -> ()): thread
		local deadline, idleLooks = dueIn(seconds), 0
		return task.defer(function()
			while os.clock() < deadline and idleLooks < IDLE_LOOKS do
				task.wait(math.min(deadline - os.clock(), LOOK_SECONDS))
				idleLooks = if nextDue() or hooks.isTainted() then 0 else idleLooks + 1
			end
			ring(idleLooks == IDLE_LOOKS)
		end)
	end

	-- Gives the threads that are left `seconds` to finish, and returns whether all of them did.
	function threads.settle(seconds: number): boolean
		local due, now = nextDue(), os.clock()
		local deadline = now + math.max(seconds, SETTLE_SECONDS)
		if due and due < deadline then
			hooks.emit("step", "(teardown)", (deadline - now) * 1000 + OVERRUN_MS)
		end
		while due and math.max(due, os.clock()) < deadline do
			task.wait()
			due = nextDue()
		end
		if due then
			local message = "a thread was still waiting when the spec ended, and was stopped"
			hooks.emit("doubt", 0, "abandoned_thread", Failure.error(message))
		end
		return due == nil
	end

	return threads
end

export type Threads = typeof(Threads.new(...))

return Threads
