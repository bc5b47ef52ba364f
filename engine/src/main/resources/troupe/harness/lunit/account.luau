--!strict
-- Follows lunit through one class, and gives each case its verdict as soon as that is known.
--
-- lunit tells a reporter of attempts, not of cases, and only warns of a hook that throws. It is
-- strictly ordered, so counting hooks and attempts says where it has got to.

local Choice = require("@troupe/lunit/choice")
local Classes = require("@troupe/lunit/classes")
local Failure = require("@troupe/failure")
local Failures = require("@troupe/lunit/failures")
local Lunit = require("@troupe/lunit/types")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

type Failure = Types.Failure

export type Account = {
	-- Stands between lunit and the test or hook `name`.
	invoke: (name: string, ...any) -> any,
	reporter: Types.Globals,
	-- lunit has finished, with these final results.
	close: (results: { Lunit.Result }) -> (),
	-- lunit cannot go on.
	abort: (failure: Failure) -> (),
}

type Progress = {
	method: Lunit.Method,
	case: Lunit.Case,
	ms: number,
	retries: number,
	iterationsLeft: number,
	failure: Failure?,
	-- lunit skipped it, with this reason or none.
	skip: { reason: string? }?,
}

-- What a call threw, or the Promise that it returned.
type Call = { name: string, threw: boolean?, value: any }

local HOOKS = { BeforeAll = "beforeAll", BeforeEach = "beforeEach", AfterEach = "afterEach", AfterAll = "afterAll" }

local Account = {}

function Account.new(
	session: Session.Session,
	class: Lunit.Class,
	classId: number,
	failures: Failures.Failures,
	Promise: Lunit.Promises,
	-- Called whenever a new allowance of time begins.
	onStep: () -> ()
): Account
	local account = {} :: Account
	local warnAfterMs: number? = session.job.options.warnAfterMs
	local methods: { [string]: Lunit.Method } = {}
	local waiting: { [string]: { Lunit.Case } } = {}
	local unfinished = 0
	local hookCount: { [string]: number } = { BeforeAll = 0, AfterEach = 0 }
	local settled: { [Lunit.Case]: "failed" | "other" } = {}
	local current: Progress?, isAnyFailed = nil, false
	local attempt: Call?, isTestNext, isClosed = nil, false, false
	local hookCalls: { { call: Call, kind: string } } = {}
	local brokenSetUp: Failure?, brokenHook: Failure?, brokenKind: string? = nil, nil, nil

	for _, method in class.methods do
		methods[method.name], waiting[method.name] = method, table.clone(method.cases)
		unfinished += #method.cases
	end
	for _, entry in class.entries do
		for kind, count in hookCount do
			hookCount[kind] = count + if table.find(entry.options.lifecycles or {}, kind) then 1 else 0
		end
	end
	local beforeAllLeft, afterEachLeft = hookCount.BeforeAll, 0

	local function failureOf(call: Call): Failure?
		if call.threw then
			return failures.of(call.value, class.lines[call.name])
		elseif Promise.is(call.value) and call.value:getStatus() == Promise.Status.Rejected then
			return failures.of(select(2, call.value:awaitStatus()), class.lines[call.name])
		end
		return nil
	end

	-- lunit does not wait for an async hook, so one that is still going is looked at again later.
	local function checkHooks()
		local pending = {}
		for _, hook in hookCalls do
			local failure, value = failureOf(hook.call), hook.call.value
			if failure then
				failure.message = `the @{hook.kind} hook {hook.call.name} threw: {failure.message}`
				if hook.kind == "BeforeAll" and unfinished > 0 then
					brokenSetUp = brokenSetUp or failure
				elseif brokenHook == nil then
					brokenHook, brokenKind = failure, HOOKS[hook.kind]
				end
			elseif Promise.is(value) and value:getStatus() == Promise.Status.Started then
				table.insert(pending, hook)
			end
		end
		hookCalls = pending
	end

	local function finish(method: Lunit.Method, case: Lunit.Case, ms: number, failure: Failure?, origin: string?)
		if failure and method.rows > 1 then
			local label = `{method.metadata.displayName or method.name} ({Choice.valuesOf(case)})`
			failure = Failure.error(`{label}: {failure.message}`, failure.trace)
		end
		if warnAfterMs and ms >= warnAfterMs then
			session.write(`WARNING: slow test {table.concat(case.names, " > ")} took {ms // 100 / 10} s\n`)
		end
		settled[case] = if failure then "failed" else "other"
		isAnyFailed = isAnyFailed or failure ~= nil
		session.finish(case.id, ms, failure, origin)
	end

	-- Ends the current case, once its last attempt and the hooks after that are over.
	local function settleIfOver()
		local progress = current
		if progress == nil or afterEachLeft > 0 or progress.iterationsLeft > 0 then
			return
		end
		checkHooks()
		local case = progress.case
		if progress.skip and brokenHook == nil then
			settled[case], session.running = "other", nil
			session.skip(case.id, progress.skip.reason)
		elseif brokenSetUp or (brokenHook and (brokenKind == HOOKS.BeforeEach or progress.failure == nil)) then
			-- A test that fails after its set-up did is a symptom.
			local origin = if brokenSetUp then HOOKS.BeforeAll else brokenKind
			finish(progress.method, case, progress.ms, brokenSetUp or brokenHook, origin)
		else
			finish(progress.method, case, progress.ms, progress.failure)
		end
		current, brokenHook, brokenKind = nil, nil, nil
		unfinished -= 1
		failures.forget()
	end

	local claimThread = session.host.claimThread or function() end

	function session.blameRunning(failure)
		if current then
			current.failure = current.failure or failures.relocate(failure, current.method.line)
		end
	end

	local function begin(name: string): Progress
		local progress: Progress = current
			or {
				method = methods[name],
				case = assert(table.remove(waiting[name], 1), "lunit ran a test more often than it has cases"),
				ms = 0,
				retries = 0,
				iterationsLeft = math.max(methods[name].metadata.repeats or 1, 1),
			}
		current = progress
		session.start(progress.case.id)
		session.isPreparing = false
		claimThread()
		onStep()
		return progress
	end

	local function runHook(name: string, ...: any)
		local kind = if beforeAllLeft > 0
			then "BeforeAll"
			elseif afterEachLeft > 0 then "AfterEach"
			elseif unfinished > 0 then "BeforeEach"
			else "AfterAll"
		session.isPreparing = kind == "BeforeEach"
		session.step(`{class.name} › @{kind} {name}`)
		claimThread()
		onStep()
		local ok, value = xpcall(class.value[name], failures.note, ...)
		table.insert(hookCalls, { call = { name = name, threw = not ok, value = value }, kind = kind })
		checkHooks()
		beforeAllLeft, afterEachLeft = math.max(beforeAllLeft - 1, 0), math.max(afterEachLeft - 1, 0)
		if kind == "AfterEach" and not isClosed then
			settleIfOver()
		end
	end

	function account.invoke(name, ...)
		if isClosed then
			return nil
		elseif not isTestNext then
			return runHook(name, ...)
		end
		local call: Call = { name = name }
		attempt, isTestNext = call, false
		begin(name)
		local ok, value = xpcall(class.value[name], failures.note, ...)
		call.threw, call.value = not ok, value
		return if ok then value else error(value, 0)
	end

	local function reasonFor(result: Lunit.Result, method: Lunit.Method, call: Call?): Failure
		if method.metadata.negated then
			return failures.of("this test is @Negated, so it should have failed, but it passed", method.line)
		end
		-- Under @Timeout, lunit calls every failure a timeout.
		return call and failureOf(call) or failures.of(result.errorMessage or "the test failed", method.line)
	end

	local function onTestEnd(_self: unknown, _label: string, result: Lunit.Result)
		if isClosed then
			return
		end
		local progress = if attempt then current :: Progress else begin(result.method.name)
		local hasFailed = not (result.passed or result.skipped)
		if hasFailed and progress.retries < (progress.method.metadata.retries or 0) then
			progress.retries += 1
		else
			progress.failure = progress.failure
				or if hasFailed then reasonFor(result, progress.method, attempt) else nil
			progress.retries, progress.iterationsLeft = 0, progress.iterationsLeft - 1
			progress.ms += result.elapsedTimeMs
		end
		attempt, isTestNext, afterEachLeft = nil, false, hookCount.AfterEach
		local isDisabled, reason = Classes.isDisabled(progress.method.metadata)
		if isDisabled then
			progress.skip = { reason = reason }
		elseif result.skipped then
			-- From 4.2, lunit itself skips a test that is tagged for the other runtime: once, and with no hooks.
			progress.skip, progress.iterationsLeft, afterEachLeft = { reason = result.errorMessage }, 0, 0
		end
		settleIfOver()
	end

	account.reporter = {
		onTestStart = function()
			isTestNext = true
		end,
		onTestEnd = onTestEnd,
		getReport = function()
			return ""
		end,
		output = function() end,
	}

	local function failClass(name: string, failure: Failure, origin: string?)
		session.finish(session.declare("test", classId, `({name})`, class.line), 0, failure, origin)
	end

	-- lunit's own results have the last word, so a version that counts differently hides no failure.
	function account.close(results)
		isClosed = true
		for _, result in results do
			local method = methods[result.method.name]
			local case = method.cases[(result.caseIndex or 0) + 1]
			local failure = if result.passed or result.skipped then nil else reasonFor(result, method)
			if settled[case] == nil and result.skipped then
				session.skip(case.id, result.errorMessage)
			elseif settled[case] == nil then
				finish(method, case, result.elapsedTimeMs, failure)
			elseif failure and settled[case] ~= "failed" then
				failClass(method.name, failure)
			end
		end
		checkHooks()
		if brokenHook then
			failClass(brokenKind :: string, brokenHook, HOOKS.AfterAll)
		elseif brokenSetUp and not isAnyFailed then
			failClass(HOOKS.BeforeAll, brokenSetUp, HOOKS.BeforeAll)
		end
	end

	function account.abort(failure)
		isClosed = true
		local progress, rest = current, failure
		if progress then
			finish(progress.method, progress.case, progress.ms, failures.relocate(failure, progress.method.line))
			rest = Failure.error(`this did not run, because its class was stopped in {progress.method.name}`)
		elseif unfinished == 0 then
			failClass(HOOKS.AfterAll, failures.relocate(failure, class.line), HOOKS.AfterAll)
		end
		for _, method in class.methods do
			for _, case in waiting[method.name] do
				finish(method, case, 0, failures.relocate(rest, method.line), "(class)")
			end
		end
	end

	return account
end

return Account
