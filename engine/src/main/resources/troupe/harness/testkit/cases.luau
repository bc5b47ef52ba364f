--!strict
-- Reports the cases of one testkit script. As in testkit's own count, each CASE is a test, and so are
-- the checks that a TEST makes before its first CASE.

local Choice = require("@troupe/testkit/choice")
local Failure = require("@troupe/failure")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

type Test = { name: string, line: number, group: number?, hasRun: boolean? }
type Case = { id: number?, began: number, failure: Types.Failure?, isSkipped: boolean? }

export type Cases = {
	-- Returns the body to give testkit, unless the TEST is not to run.
	add: (name: string, line: number, body: () -> ()) -> (() -> ())?,
	open: (name: string, line: number) -> (),
	check: (failure: Types.Failure?) -> (),
	blame: (failure: Types.Failure) -> (),
	skip: () -> (),
	hasFailed: () -> boolean,
	unrun: () -> { Test },
}

return function(session: Session.Session, choice: Choice.Choice): Cases
	local tests: { Test } = {}
	local running: Test?, case: Case? = nil, nil
	local isSkipping, hasFailed = false, false

	-- `name` is nil for the TEST itself.
	local function declare(test: Test, name: string?, line: number, isForced: boolean?): number?
		if not isForced and not choice.wants({ test.name, name :: string }, { test.line, line }) then
			return nil
		elseif name == nil then
			return session.declare("test", 0, test.name, test.line)
		end
		test.group = test.group or session.declare("group", 0, test.name, test.line)
		return session.declare("test", test.group :: number, name, line)
	end

	local function close()
		local id = case and case.id
		if case and id and case.isSkipped and not case.failure then
			session.running = nil
			session.skip(id)
		elseif case and id then
			session.finish(id, (os.clock() - case.began) * 1000, case.failure)
		end
		case = nil
	end

	local function open(name: string?, line: number, isForced: boolean?): Case
		close()
		local opened: Case = { id = declare(running :: Test, name, line, isForced), began = os.clock() }
		if opened.id then
			session.start(opened.id)
		end
		case = opened
		return opened
	end

	local function current(): Case
		return case or open(nil, (running :: Test).line)
	end

	local function blame(failure: Types.Failure)
		local failed = current()
		hasFailed, failed.failure = true, failed.failure or failure
	end

	local function run(test: Test, body: () -> ())
		running, test.hasRun, isSkipping = test, true, false
		session.step(test.name)
		local original: any
		local ok, thrown = xpcall(body :: () -> ...any, function(value)
			original = value
			return Failure.capture(value)
		end)
		if not ok and current().id == nil then
			-- It keeps the cases that were asked for from running.
			open(nil, test.line, true)
		end
		if not ok then
			blame(Failure.settle(thrown))
		end
		current()
		close()
		running = nil
		if not ok then
			error(original, 0)
		end
	end

	local function list(test: Test)
		local written = choice.casesOf(test.line)
		for _, call in written do
			if call.name then
				declare(test, call.name, call.line)
			end
		end
		if test.group == nil then
			declare(test, nil, test.line)
		end
	end

	return {
		add = function(name, line, body)
			local test: Test = { name = name, line = line }
			if session.job.collectOnly then
				list(test)
			elseif choice.mayWant(name, line) then
				table.insert(tests, test)
				return function()
					run(test, body)
				end
			end
			return nil
		end,
		open = function(name, line)
			isSkipping = false
			if running then
				open(if name == "" then nil else name, line)
			end
		end,
		check = function(failure)
			if running and isSkipping then
				current().isSkipped = true
			elseif running and failure then
				blame(failure)
			elseif running then
				current()
			end
		end,
		blame = blame,
		skip = function()
			isSkipping = true
		end,
		hasFailed = function()
			return hasFailed
		end,
		unrun = function()
			local unrun = {}
			for _, test in tests do
				if not test.hasRun then
					table.insert(unrun, test)
				end
			end
			return unrun
		end,
	}
end
