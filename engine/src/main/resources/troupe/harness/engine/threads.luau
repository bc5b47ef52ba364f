--!strict
--# selene: allow(undefined_variable)
-- The `task` and `coroutine` that specs see in the real engine. They are the engine's, but remember each
-- thread, so that none outlives its block and a failed expectation in one fails the test that started it.

local Failure = require("@troupe/failure")
local Session = require("@troupe/session")

local Threads = {}

function Threads.new(session: Session.Session)
	-- The test that started each thread, or false.
	local owners: { [thread]: number | false } = setmetatable({}, { __mode = "k" }) :: any

	local function owner(): number?
		return owners[coroutine.running()] or nil
	end

	local function adopt(thread: thread): thread
		owners[thread] = owners[thread] or owner() or session.running or false
		return thread
	end

	local function report(failure: any)
		failure = Failure.settle(failure)
		if failure.type == "assertion" then
			session.blame(failure, owner())
		else
			session.write(`error in a thread: {failure.message}\n`, owner())
		end
	end

	local function guarded(body: any): any
		if type(body) ~= "function" then
			return body
		end
		local starter = owner() or session.running or false
		return function(...)
			owners[coroutine.running()] = starter
			local ok, failure = xpcall(body, Failure.capture, ...)
			if not ok then
				report(failure)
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
		return remembered(task.delay(seconds, guarded(body), ...))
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

	return {
		owner = owner,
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
		-- Gargantuan has little more of `task` than `spawn` and `wait`, so this polls.
		await = function(body: () -> (), limitMs: number): (thread?, boolean?)
			local thread: thread
			task.spawn(function()
				thread = coroutine.running()
				owners[thread] = session.running or false
				body()
			end)
			local deadline = os.clock() + limitMs / 1000
			while coroutine.status(thread) ~= "dead" and os.clock() < deadline do
				task.wait()
			end
			return if coroutine.status(thread) == "dead" then nil else thread, true
		end,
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
