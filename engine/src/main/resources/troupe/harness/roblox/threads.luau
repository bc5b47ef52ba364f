--!strict
-- Coroutines whose errors come out as they were thrown. Lune's `coroutine.resume` turns them into
-- text with a traceback, which would hide a failed expectation, so there each thread keeps its own.

local ThreadErrors = require("@troupe/thread_errors")

export type Threads = {
	create: (fn: (...any) -> ...any) -> thread,
	resume: (thread: thread, ...any) -> (boolean, ...any),
	wrap: (fn: (...any) -> ...any) -> (...any) -> ...any,
	-- Where a thread was when an error ended it.
	traceOf: (thread: thread) -> string,
	endedByAccident: (thread: thread) -> boolean,
	-- Whether a thread is inside one of the runtime's own waits, such as a file read.
	awaitsRuntime: (thread: thread) -> boolean,
}

local function rethrow(ok: boolean, ...: any): ...any
	if not ok then
		error((...), 0)
	end
	return ...
end

local function onLune(report: (thread, any) -> ()): Threads
	local errors: { [thread]: { thrown: any, trace: string, byAccident: boolean } } = setmetatable({}, { __mode = "k" }) :: any
	local resuming: { [thread]: boolean } = {}
	local threads = ({} :: any) :: Threads

	local function remember(thrown: any): any
		local thread = coroutine.running()
		local byAccident = ThreadErrors.raisedByAccident(thread, 2)
		errors[thread] = { thrown = thrown, trace = debug.traceback(nil, 2), byAccident = byAccident }
		return thrown
	end

	local function restore(thread: thread, ok: boolean, ...: any): (boolean, ...any)
		resuming[thread] = nil
		if not ok and errors[thread] then
			return false, errors[thread].thrown
		end
		return ok, ...
	end

	local function conclude(ok: boolean, ...: any): ...any
		if ok or resuming[coroutine.running()] then
			return rethrow(ok, ...)
		end
		return report(coroutine.running(), ...)
	end

	function threads.create(fn)
		return coroutine.create(function(...)
			return conclude(xpcall(fn, remember, ...))
		end)
	end

	function threads.resume(thread, ...)
		if coroutine.status(thread) ~= "suspended" then
			return false,
				`cannot resume {if coroutine.status(thread) == "dead" then "dead" else "non-suspended"} coroutine`
		end
		resuming[thread] = true
		return restore(thread, coroutine.resume(thread, ...))
	end

	function threads.wrap(fn)
		local thread = threads.create(fn)
		return function(...)
			return rethrow(threads.resume(thread, ...))
		end
	end

	function threads.traceOf(thread)
		return if errors[thread] then errors[thread].trace else debug.traceback(thread)
	end

	function threads.endedByAccident(thread)
		return errors[thread] ~= nil and errors[thread].byAccident
	end

	function threads.awaitsRuntime(thread)
		return coroutine.status(thread) == "suspended"
			and string.find(debug.info(thread, 1, "s") or "", "__mlua_async", 1, true) ~= nil
	end

	return threads
end

local Threads = {}

-- `report` hears of an error in a thread that the runtime resumed, which nobody else would.
function Threads.on(backend: string, report: (thread, any) -> ()): Threads
	if backend == "lune" then
		return onLune(report)
	end
	local threads = ({} :: any) :: Threads
	threads.create, threads.resume, threads.wrap = coroutine.create, coroutine.resume, coroutine.wrap
	threads.traceOf = debug.traceback
	function threads.endedByAccident(thread)
		return ThreadErrors.raisedByAccident(thread, 0)
	end
	function threads.awaitsRuntime(thread)
		-- On Lute, a question to Troupe yields until its reply comes.
		return backend == "lute"
			and coroutine.status(thread) == "suspended"
			and string.find(debug.traceback(thread), "pool/channel", 1, true) ~= nil
	end
	return threads
end

return Threads
