--!strict
-- Scripts written for testkit, which run on the project's own copy. Copies differ: `test()` gives its
-- functions as a list or as a table, and a TEST runs at once or in FINISH.

local Cases = require("@troupe/testkit/cases")
local Failure = require("@troupe/failure")
local Listening = require("@troupe/standalone/listening")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local createChoice = require("@troupe/testkit/choice")

local LISTED = { "TEST", "CASE", "CHECK", "FINISH", "SKIP", "FOCUS", "CHECK_EXPECT_ERR" }

-- `level` is as for `error`.
local function failedCheck(message: string, level: number): Types.Failure
	local source, line = debug.info(level + 1, "sl")
	return { type = "assertion", message = `{source}:{line}: {message}`, trace = debug.traceback(nil, level + 1) }
end

return function(session: Session.Session): (Types.Target) -> ()
	local cases: Cases.Cases
	local finish: (() -> ...any)?
	local declared, isFocused, isFinished = 0, false, false

	local function listenTo(own: Types.Globals): Types.Globals
		local api = {}
		function api.TEST(name: any, body: () -> (), ...: any)
			declared, isFinished = declared + 1, false
			local heard = cases.add(tostring(name), session.line(), body)
			if heard then
				own.TEST(name, heard, ...)
			end
		end
		function api.CASE(name: any, ...: any): ...any
			cases.open(tostring(name), session.line())
			return own.CASE(name, ...)
		end
		function api.CHECK(value: any, stack: any): ...any
			local level = if type(stack) == "number" then stack else 1
			cases.check(if value then nil else failedCheck(`CHECK was given {value}`, level + 1))
			return own.CHECK(value, level + 1)
		end
		function api.CHECK_EXPECT_ERR(body: (...any) -> (), ...: any)
			local returned = false
			own.CHECK_EXPECT_ERR(function(...)
				body(...)
				returned = true
			end, ...)
			cases.check(if returned then failedCheck("the function was expected to raise an error", 2) else nil)
		end
		-- Given a name, it skips every other TEST.
		function api.SKIP(name: any): ...any
			if name == nil then
				cases.skip()
			else
				isFocused = true
			end
			return own.SKIP(name)
		end
		function api.FOCUS(...: any): ...any
			isFocused = true
			return own.FOCUS(...)
		end
		function api.FINISH(): any
			local verdict: any
			local report = Listening.quietly(session, function()
				verdict = own.FINISH()
			end)
			isFinished = true
			local saysFailed = verdict == false or (type(verdict) == "number" and verdict ~= 0)
			if saysFailed and not cases.hasFailed() then
				session.fault("(FINISH)", Failure.error(`testkit counted a failure:\n{report}`))
			end
			return verdict
		end
		finish = api.FINISH
		local given = table.clone(own)
		for name, listener in api :: Types.Globals do
			given[name] = own[name] and listener
		end
		return given
	end

	Listening.onLoad(session, "testkit", function(testkit)
		local test = rawget(testkit, "test")
		if type(test) ~= "function" then
			return
		end
		function testkit.test(...: any): ...any
			local list = table.pack(test(...))
			if type(list[1]) == "table" then
				return listenTo(list[1])
			end
			local own = {}
			for index, name in LISTED do
				own[name] = list[index]
			end
			local given = listenTo(own)
			for index, name in LISTED do
				list[index] = given[name]
			end
			return table.unpack(list, 1, list.n)
		end
	end)

	return function(target)
		cases = Cases(session, createChoice(target, session.job.filter))
		declared, isFocused, isFinished = 0, false, false
		session.blameRunning = cases.blame
		local ended = Listening.run(session, function()
			local returned = session.modules.load(target.path)
			-- One of several files leaves both calls to the script that requires them all.
			if declared == 0 and type(returned) == "function" then
				returned()
			end
			if finish and not isFinished then
				finish()
			end
		end, function()
			return isFinished and cases.hasFailed()
		end)
		if ended and declared == 0 then
			session.fault("(load)", Failure.error(`{target.path} never called the TEST of a module named testkit`))
		elseif isFocused then
			session.backend.emit("focus")
		end
		for _, test in cases.unrun() do
			local id = session.declare("test", 0, test.name, test.line)
			if isFocused then
				session.skip(id, "skipped by a focus", true)
			else
				session.finish(id, 0, Failure.error("this did not run, because the script stopped first"))
			end
		end
	end
end
