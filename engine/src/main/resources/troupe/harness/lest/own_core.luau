--!strict
-- Runs specs through the project's own copy of lest (`[settings] core`), and translates its events.

local Session = require("@troupe/session")
local Types = require("@troupe/types")

local UNLIMITED_MS = 24 * 60 * 60 * 1000

return function(session: Session.Session, coreId: string): (Types.Target) -> ()
	local core: any
	return function(target)
		local loaded = session.load(function()
			-- The first spec keeps what the set-up files registered.
			if core then
				core.reset()
			end
			core = session.modules.load(coreId)
			session.modules.load(target.path)
		end)
		if not loaded then
			return
		end

		local groups: { number } = { [0] = 0 }
		local running: number? = nil
		local hasTests = false

		local function declare(event: any): number
			hasTests = true
			return session.declare("test", groups[#event.path] or 0, tostring(event.name), 0)
		end

		local function translate(event: any)
			local kind = event.kind
			if kind == "suite_start" then
				local depth = #event.path
				groups[depth] = session.declare("group", groups[depth - 1] or 0, tostring(event.path[depth]), 0)
			elseif kind == "test_start" then
				running = declare(event)
				session.start(running :: number)
			elseif kind == "snapshot" then
				session.backend.emit("snapshot", running, event.key, event.received, session.line())
			elseif kind == "test_skip" then
				session.skip(running or declare(event), event.reason, event.focusExcluded)
				running = nil
			elseif kind == "test_pass" or kind == "test_fail" then
				session.finish(running or declare(event), event.durationMs, event.failure, event.origin)
				running = nil
			elseif kind == "run_end" and event.focusUsed then
				session.backend.emit("focus")
			end
		end

		-- One call waits for all the tests, so it has no limit, and the backend enforces that of each step.
		session.step("(run)", UNLIMITED_MS)
		local failure = session.call(function()
			session.step("(run)")
			core.run(translate, { nameFilter = session.job.filter })
		end)
		if failure then
			-- The copy's own runner stopped with the test, so the spec's later tests are unknown.
			failure.message ..= "; the rest of this spec did not run"
			if running then
				session.finish(running, 0, failure)
			else
				session.fault("(error)", failure)
			end
		elseif not hasTests and not session.job.filter then
			-- lest announces no group that is empty, so one may have been declared.
			session.backend.emit("empty", true)
		end
	end
end
