--!strict
--# selene: allow(undefined_variable)
-- The `task` and `coroutine` that specs see in the real engine. They are the engine's, but remember each
-- thread, so that none outlives its block and a failed expectation in one fails the test that started it.

local Failure = require("@troupe/failure")
local Session = require("@troupe/session")
local ThreadErrors = require("@troupe/thread_errors")

-- The engine drops a thread that is deferred more than 80 deep within one frame.
local MAX_DEFERS = 32
local NOBODY = 0
-- One frame may hold many blocks, so they share the count.
local defers = 0

local Threads = {}

function Threads.new(session: Session.Session)
	-- The test that started each thread, or NOBODY.
	local owners: { [thread]: number } = setmetatable({}, { __mode = "k" }) :: any

	local function owner(): number?
		local test = owners[coroutine.running()]
		return if test == NOBODY then nil else test
	end

	local function adopt(thread: thread): thread
		if owners[thread] == nil then
			owners[thread] = owner() or session.running or NOBODY
		end
		return thread
	end

	local function guarded(body: any): any
		if type(body) ~= "function" then
			return body
		end
		local starter = owner() or session.running or NOBODY
		return function(...)
			owners[coroutine.running()] = starter
			local byAccident = false
			local ok, failure = xpcall(body, function(thrown)
				byAccident = ThreadErrors.raisedByAccident(coroutine.running(), 2)
				return Failure.capture(thrown)
			end, ...)
			if not ok then
				ThreadErrors.report(session, Failure.settle(failure), byAccident, owner())
			end
		end
	end

	local function remembered(thread: any): any
		return if type(thread) == "thread" then adopt(thread) else thread
	end

	local tasks: any = table.clone(task)
	for _, name in { "spawn", "defer" } do
		tasks[name] = function(body: any, ...: any)
			return remembered((task :: any)[name](guarded(body), ...))
		end
	end
	function tasks.delay(seconds: number?, body: any, ...: any)
		return remembered(task.delay(seconds or 0, guarded(body), ...))
	end

	local coroutines: any = table.clone(coroutine)
	function coroutines.create(body: () -> ())
		return adopt(coroutine.create(body))
	end
	function coroutines.wrap(body: (...any) -> ...any)
		return coroutine.wrap(function(...)
			adopt(coroutine.running())
			return body(...)
		end)
	end

	-- The harness's own. Its timers are left for `cancel`, since the engine complains of one that is closed.
	local scheduler: any = table.clone(tasks)
	function scheduler.defer(thread: any, ...: any)
		defers += 1
		return if defers % MAX_DEFERS == 0 then task.delay(0, thread, ...) else task.defer(thread, ...)
	end
	function scheduler.alarm(seconds: number, ring: () -> ())
		tasks.delay(seconds, ring)
		return coroutine.create(ring)
	end

	return {
		owner = owner,
		claim = function()
			owners[coroutine.running()] = session.running or NOBODY
		end,
		scheduler = scheduler,
		globals = {
			task = table.freeze(tasks),
			coroutine = table.freeze(coroutines),
			spawn = function(body: () -> ())
				tasks.delay(0, body)
			end,
			delay = function(seconds: number?, body: () -> ())
				tasks.delay(seconds, body)
			end,
		},
		cancel = function()
			for thread in owners do
				if coroutine.status(thread) == "suspended" then
					-- Gargantuan's raises.
					pcall(task.cancel, thread)
				end
			end
		end,
	}
end

return Threads
