--!strict
-- A file that is one test. It passes unless it raises, exits with or returns a non-zero number, or
-- returns functions, which nothing would call.

local Failure = require("@troupe/failure")
local Reporting = require("@troupe/reporting")
local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

local PROCESS_LIBRARIES = { "@lune/process", "@lute/process", "@std/process" }

-- Gives the block's modules an `exit` that ends the script rather than the runtime.
local function replaceExit(session: Session.Session, library: (string) -> any, exit: (code: any) -> ())
	for _, id in PROCESS_LIBRARIES do
		local function member(_, key: any): any
			return library(id)[key]
		end
		session.modules.provide(id, setmetatable({ exit = exit }, { __index = member }))
	end
end

local function holdsFunction(value: any, seen: { [any]: boolean }): boolean
	if type(value) == "table" and not seen[value] then
		seen[value] = true
		for _, inner in next, value do
			if holdsFunction(inner, seen) then
				return true
			end
		end
	end
	return type(value) == "function"
end

return function(session: Session.Session): (Types.Target) -> ()
	local task, library = session.backend.task, session.backend.library
	local isIdle, abandon = task and task.isIdle, task and task.abandon

	local function run(path: string): ...any
		local code = session.modules.load(path)
		if type(code) == "number" and code ~= 0 then
			session.blame(Failure.error(`the script returned {code}`))
		elseif holdsFunction(code, {}) then
			local what = if type(code) == "function" then "a function" else "a table of functions"
			session.blame(
				Failure.error(
					`{path} returned {what}, which nothing calls; include the script that runs it instead, or name the framework that it is written for`
				)
			)
		end
	end

	-- No `pcall` may catch an exit, and any thread may call it, so it wakes this thread and never returns.
	local function runUntilExit(path: string)
		assert(task and library and isIdle and abandon, "only a pooled process accounts for its threads")
		local waiter, ended = coroutine.running(), false
		local function finish()
			if not ended then
				ended = true
				task.defer(waiter)
			end
		end
		replaceExit(session, library, function(code)
			if not ended and code ~= nil and tonumber(code) ~= 0 then
				session.blame(Failure.error(`the script exited with {code}`, debug.traceback(nil, 2)))
			end
			abandon()
			finish()
			coroutine.yield()
		end)
		task.spawn(function()
			local ok, thrown = xpcall(run, Failure.capture, path)
			if not ok and not ended then
				session.blame(Failure.settle(thrown))
			end
			-- The runtime would wait for the script's other threads, and any of them may yet fail it.
			while ok and not ended and not isIdle() do
				task.wait(0.01)
			end
			finish()
		end)
		coroutine.yield()
	end

	return function(target)
		local root = Tree.root()
		Tree.addTest(root, string.match(target.path, "[^/]*$") :: string, 1, function()
			if isIdle then
				runUntilExit(target.path)
			else
				run(target.path)
			end
		end)
		if session.load(function() end) and Reporting.announce(session, root, target) then
			Runner.run(root, Reporting.observer(session))
		end
	end
end
