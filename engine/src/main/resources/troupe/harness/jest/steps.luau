--!strict
-- Calls one test or hook as Jest does, and waits for its `done` or its promise.

local Claims = require("@troupe/jest/claims")
local Failure = require("@troupe/failure")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local Values = require("@troupe/jest/values")

export type Step = {
	fn: (...any) -> ...any,
	-- "test", or the name of a hook.
	kind: string,
	timeoutMs: number?,
	isMeantToFail: boolean?,
}

-- Ten minutes of polling in every frame. With no limit written, Jest itself waits five seconds.
local MAX_BUSY_FRAMES = 36_000

local NEVER_DONE = "it takes `done` as its second parameter, but never called it"
local NEVER_SETTLED = "the promise that it returned never settled"

-- `resume` wakes a thread on the host's scheduler.
return function(
	session: Session.Session,
	resume: (thread) -> ()
): (Step, context: any, limitMs: number?) -> Types.Failure?
	local scheduler = session.host.task or session.backend.task

	return function(step, context, usualLimitMs)
		local limitMs = step.timeoutMs or usualLimitMs
		local waiter: thread?, timer: thread?, waitingFor: string? = nil, nil, nil
		local isDone, isSettled, isOver, rejection = false, false, false, nil :: { any }?

		local function settle(reason: { any }?)
			local sleeper = waiter
			isSettled, rejection, waiter = true, rejection or reason, nil
			if sleeper and not isOver then
				resume(sleeper)
			end
		end

		local function await(cause: string)
			if not isSettled then
				waiter, waitingFor = coroutine.running(), cause
				coroutine.yield()
				waitingFor = nil
			end
			if rejection then
				local reason = rejection[1]
				local isBare = type(reason) == "table" and getmetatable(reason) == nil and reason.message == nil
				error(if isBare or reason == nil then `failed with {Claims.show(reason)}` else reason, 0)
			end
		end

		local function done(reason: any)
			if isDone and (reason or not isOver) then
				local cause = if reason then `, the last time with {Claims.show(reason)}` else ""
				session.blame(Failure.error(`done was called more than once{cause}`, debug.traceback()))
			end
			isDone = true
			settle(if reason then { reason } else nil)
		end

		local function expire()
			local cause = if waitingFor then `: {waitingFor}` else ""
			session.blame(Failure.error(`{step.kind} timed out after {limitMs}ms{cause}`))
			settle(nil)
		end

		local function body()
			-- As in Jest, a limit runs out only while the step waits. Busy code has the block's own deadline.
			timer = limitMs and scheduler and scheduler.delay(limitMs / 1000, expire)
			local takesDone = debug.info(step.fn, "a") > 1
			local returned = if takesDone then step.fn(context, done) else step.fn(context)
			if takesDone and returned ~= nil then
				error(`a {step.kind} that takes done must not also return a value`, 0)
			elseif takesDone then
				await(NEVER_DONE)
			elseif Values.isPromise(returned) then
				returned:andThen(function()
					settle(nil)
				end, function(reason: any)
					settle({ reason })
				end)
				await(NEVER_SETTLED)
			elseif returned ~= nil and step.kind == "test" then
				error(`a test may return only a promise, but this one returned {Claims.show(returned)}`, 0)
			end
		end

		if limitMs and limitMs > session.job.timeoutMs then
			session.step(step.kind, limitMs)
		end
		session.maxBusyFrames = if limitMs then nil else MAX_BUSY_FRAMES
		local failure = session.call(body)
		isOver, session.maxBusyFrames = true, nil
		if timer and coroutine.status(timer) == "suspended" then
			scheduler.cancel(timer)
		end

		if failure and waitingFor and failure.type == "error" then
			return Failure.error(`this {step.kind} cannot end: {waitingFor}`)
		elseif step.isMeantToFail then
			return if failure then nil else Failure.error("this test is marked as failing, but passed; remove .failing")
		end
		return failure
	end
end
