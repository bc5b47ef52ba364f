--!strict
-- The `task` library, the frames and the clock.
--
-- Virtual time moves in frames, and only while every thread waits, so threads wake in the same order
-- however slow the machine is. The clock that specs read is real time plus the frames skipped.

local Failure = require("@troupe/failure")
local Garbage = require("@troupe/roblox/garbage")
local Session = require("@troupe/session")
local ThreadErrors = require("@troupe/thread_errors")
local Threads = require("@troupe/roblox/threads")
local Timers = require("@troupe/roblox/timers")
local Types = require("@troupe/types")

local FRAMES_PER_SECOND = 60
local TICKS_PER_FRAME = 2 ^ 24
local SHORTEST_REAL_WAIT = 0.001
local LONGEST_SLEEP = 0.05
local MAX_DEFER_DEPTH = 80
-- A thread that ticks for ever would otherwise hide a test that can never resume.
local MAX_BUSY_FRAMES = 1_000_000
-- A test that times out after this many frames is blamed for its wait, rather than what happened to be running.
local LONG_WAIT_FRAMES = 5 * FRAMES_PER_SECOND
-- After the last test, time runs on at least this long. Then it waits for the pending timers, and for
-- those that they set, some rounds deep. When a thread that ticks makes that too much work, time leaps
-- to the last timer of each round, and only the timers of tests count.
local RUN_ON_SECONDS = 5
local RUN_ON_ROUNDS = 10
local RUN_ON_BUSY_FRAMES = 3600
local LEAPING_ROUNDS = 1000

-- RunService's part in a frame, which comes before and after the timers.
export type Frames = {
	isWatched: () -> boolean,
	before: (delta: number) -> (),
	after: (delta: number) -> (),
	-- Gives the last frame's Heartbeat to the handlers that were connected since.
	catchUp: (delta: number) -> (),
}

-- Each `work` is a function or a thread.
export type Task = {
	spawn: (work: any, ...any) -> thread,
	defer: (work: any, ...any) -> thread,
	delay: (seconds: any, work: any, ...any) -> thread,
	wait: (seconds: any) -> number,
	cancel: (thread: thread) -> (),
}

-- What the threads of a realm, or of one of its scripts, belong to. Once it or its base has stopped, none is resumed.
export type Context = {
	-- Only a realm's own has its name.
	name: string?,
	-- The realm's own, which may be this one.
	base: Context,
	isStopped: boolean,
	onError: (failure: Types.Failure) -> (),
	-- Only a script's has these.
	connections: { [any]: boolean }?,
	-- The message of the last thing that the host refused to do.
	refusal: string?,
}

-- A world's time, which began in the frame `origin` and owes nothing to real time.
export type Steady = {
	origin: number,
	clock: () -> number,
	now: () -> number,
	seed: () -> number,
	-- Numbers a new userdata by a count that the loading of the host's parts cannot shift, and returns it.
	identify: (object: any) -> any,
}

-- A scheduler of the project's own, which gets a turn when nothing else can happen.
export type Guest = {
	resumed: (thread: thread, isAwaited: boolean) -> (),
	giveTurn: (resume: (thread) -> ()) -> boolean,
}

export type Scheduler = {
	-- A new thread that the host starts with these belongs to the base of the running context.
	task: Task,
	clock: () -> number,
	frame: () -> number,
	-- Has `clock` follow a world, which `world` then is; or real time again.
	steady: (world: Steady?) -> (),
	world: Steady?,
	becomeVirtual: () -> (),
	newContext: (onError: (failure: Types.Failure) -> ()) -> Context,
	contextUnder: (base: Context) -> Context,
	-- That of a thread, or else of the running one. A spec's own have none.
	context: (thread: thread?) -> Context?,
	-- Gives the running thread another context, and returns the one that it had.
	moveTo: (context: Context?) -> Context?,
	-- Gives a thread whose script has stopped a new context, since libraries pass idle threads between scripts.
	revive: (thread: thread, context: Context?) -> (),
	-- A thread that has not started. It belongs to `fallbackOwner` unless a test or a context is the cause of it.
	threadIn: (context: Context?, fn: (...any) -> ...any, fallbackOwner: number?) -> thread,
	startIn: (context: Context?, fn: (...any) -> ...any, fallbackOwner: number?, ...any) -> (),
	frames: Frames?,
	guest: Guest?,
	await: (body: () -> (), limitMs: number) -> (thread?, boolean?, string?),
	-- Awaited once, when the call that is under way has returned.
	afterCall: (() -> ())?,
	-- Lets the timers that are pending after the last test fire, since they may hold expectations.
	runOn: () -> (),
	owner: () -> number?,
	claimThread: () -> (),
	-- The `coroutine` library, except that a failed expectation cannot go unnoticed in `resume`.
	coroutine: Types.Globals,
	-- Hears of each error that ends a thread.
	onError: ((message: string, trace: string) -> ())?,
	-- Waits for the next frame, and gives its length without the real time that virtual time adds.
	-- With `isEarly`, it wakes before the threads whose longer waits end in that frame.
	nextFrame: (isEarly: boolean?) -> number,
	-- Yields. If the thread is a test that is never resumed, `reason` is its failure.
	suspend: (reason: string?) -> ...any,
}

local function weakKeys(): any
	return setmetatable({}, { __mode = "k" })
end

local Scheduler = {}

function Scheduler.new(session: Session.Session, isVirtual: boolean): Scheduler
	local backend, task = session.backend, ({} :: any) :: Task
	local threads: Threads.Threads
	local scheduler = ({ task = task } :: any) :: Scheduler
	local timers: { Timers.Timer } = {}
	local deferred: { { thread: thread, arguments: Timers.Arguments } } = {}
	local owners: { [thread]: number? } = weakKeys()
	local reasons: { [thread]: string? } = weakKeys()
	local outside: { [thread]: true? } = {}
	local frame, busyFrames, lastRealFrame, deferDepth, serial = 0, 0, os.clock(), 0, 0
	local collectsAt = FRAMES_PER_SECOND
	-- The owner of the thread that was resumed last, which its own coroutines inherit.
	local activeOwner: number? = nil
	local abandoned: thread?, awaited: thread? = nil, nil

	-- It is false for a thread of the spec, and absent for one that the scheduler has not met.
	local contexts: { [thread]: any } = weakKeys()
	local activeContext: Context? = nil
	-- `lead` keeps the clock from going back when it stops following a world, or starts to.
	local world: Steady?, origin, lead = nil, 0, 0

	local function clock(): number
		return lead + if world then world.clock() else os.clock() + frame / FRAMES_PER_SECOND
	end

	local function context(thread: thread?): Context?
		local own = contexts[thread or coroutine.running()]
		return if own == nil then activeContext else own or nil
	end

	local function owner(): number?
		return owners[coroutine.running()] or activeOwner
	end

	local function failureOf(thread: thread, thrown: any): Types.Failure
		local failure = Failure.capture(thrown, thread)
		failure.trace = threads.traceOf(thread)
		return failure
	end

	local function report(thread: thread, thrown: any)
		local failure = failureOf(thread, thrown)
		local message, isError = failure.message, failure.type == "error"
		if isError and backend.expired() then
			return
		end
		local within = contexts[thread]
		if within then
			return within.onError(failure)
		end
		ThreadErrors.report(session, failure, threads.endedByAccident(thread), owners[thread])
		if isError and scheduler.onError then
			scheduler.onError(message, (string.gsub(failure.trace :: string, "[^\n]*troupe/harness/[^\n]*\n", "")))
		end
	end

	threads = Threads.on(backend.name, report)

	-- The caller of `coroutine.resume` is given the error, as that of `pcall` is, unless it never looks.
	local function checked(thread: thread, couldRun: boolean, ok: boolean, ...: any): ...any
		local failure = if ok then nil else failureOf(thread, ...)
		if failure and failure.type == "assertion" then
			session.blame(failure, owners[thread])
		elseif failure and couldRun and ThreadErrors.isResultDiscarded(session, 3) then
			ThreadErrors.report(session, failure, threads.endedByAccident(thread), owners[thread])
		end
		if scheduler.guest then
			scheduler.guest.resumed(thread, thread == awaited)
		end
		return ok, ...
	end

	local function resume(thread: thread, ...: any)
		local within: Context? = contexts[thread] or nil
		if coroutine.status(thread) == "dead" or (within and (within.isStopped or within.base.isStopped)) then
			return
		end
		local outer, outerContext = activeOwner, activeContext
		activeOwner, activeContext = owners[thread], within
		if not within then
			reasons[thread] = nil
		end
		local ok, thrown = threads.resume(thread, ...)
		if not ok then
			report(thread, thrown)
		elseif threads.awaitsRuntime(thread) then
			outside[thread] = true
		end
		activeOwner, activeContext = outer, outerContext
	end

	local function adopt(work: any, caller: string): thread
		if type(work) ~= "function" and type(work) ~= "thread" then
			error(`invalid argument to '{caller}' (function or thread expected, got {typeof(work)})`, 3)
		end
		local thread: thread = if type(work) == "thread" then work else threads.create(work)
		if coroutine.status(thread) == "dead" then
			session.doubt(
				"closed_thread",
				`task.{caller} was given a thread that has ended`,
				debug.traceback(),
				owner()
			)
		end
		local within = contexts[thread]
		if within == nil then
			within = context()
			contexts[thread] = if within and type(work) == "function" then within.base else within or false
		end
		-- A world's threads may outlive a test, and what they do is always the running test's concern.
		if not within then
			owners[thread] = owners[thread] or owner()
		end
		return thread
	end

	local function runDeferred()
		while #deferred > 0 do
			local batch = deferred
			deferred = {}
			deferDepth += 1
			for _, entry in batch do
				if coroutine.status(entry.thread) == "suspended" then
					resume(entry.thread, table.unpack(entry.arguments, 1, entry.arguments.n))
				end
			end
		end
		deferDepth = 0
	end

	local function schedule(thread: thread, seconds: any, arguments: Timers.Arguments?)
		local wait = if seconds == nil then 0 else tonumber(seconds)
		if wait == nil then
			error(`invalid argument #1 (number expected, got {typeof(seconds)})`, 3)
		elseif wait == math.huge then
			return
		end
		wait = if wait > 0 then wait else 0
		-- Whole ticks add up exactly, so waits that end together wake oldest first, whichever frame they began in.
		local ticks = (frame - origin) * TICKS_PER_FRAME + math.round(wait * FRAMES_PER_SECOND * TICKS_PER_FRAME)
		local due = if isVirtual then ticks / TICKS_PER_FRAME / FRAMES_PER_SECOND else os.clock() + wait
		local at = if isVirtual
			then math.max(frame + 1, origin + math.ceil(due * FRAMES_PER_SECOND - 1e-6))
			else math.max(due, os.clock() + SHORTEST_REAL_WAIT)
		serial += 1
		Timers.add(timers, {
			at = at,
			due = due,
			serial = serial,
			thread = thread,
			arguments = arguments,
			began = if world then nil else clock(),
			from = frame,
		})
	end

	local function wakeUntil(now: number)
		local timer = Timers.peek(timers)
		while timer and timer.at <= now do
			Timers.pop(timers)
			if timer.arguments then
				resume(timer.thread, table.unpack(timer.arguments, 1, timer.arguments.n))
			else
				local began = if world then nil else timer.began
				resume(timer.thread, if began then clock() - began else (frame - timer.from) / FRAMES_PER_SECOND)
			end
			runDeferred()
			timer = Timers.peek(timers)
		end
	end

	local function runFrame(frames: Frames?, now: number, delta: number)
		if frames then
			frames.before(delta)
			runDeferred()
		end
		wakeUntil(now)
		if frames then
			frames.after(delta)
			runDeferred()
		end
	end

	local function sleep(seconds: number)
		if backend.task then
			backend.task.wait(math.min(seconds, LONGEST_SLEEP))
		else
			backend.ask("sleep", math.min(seconds, LONGEST_SLEEP))
		end
	end

	local function isRuntimeBusy(): boolean
		for thread in outside do
			outside[thread] = if threads.awaitsRuntime(thread) then true else nil
		end
		return next(outside) ~= nil
	end

	local function watchedFrames(): Frames?
		return if scheduler.frames and scheduler.frames.isWatched() then scheduler.frames else nil
	end

	-- Moves on to the next thing that can happen, and returns false if there is none.
	local function advance(): boolean
		local timer, isBusy, frames = Timers.peek(timers), isRuntimeBusy(), watchedFrames()
		local isIdle = timer == nil and frames == nil
		-- Code may wait through the runtime's own `task` library.
		local isRuntimeIdle = backend.task and backend.task.isIdle
		isBusy = isBusy or (isIdle and isRuntimeIdle ~= nil and not isRuntimeIdle())
		if isIdle and not isBusy then
			return false
		elseif isBusy then
			sleep(SHORTEST_REAL_WAIT)
		end
		if isVirtual and not isBusy then
			frame = if frames then frame + 1 else math.max(frame, (timer :: Timers.Timer).at)
			busyFrames += 1
			if frame >= collectsAt and not world then
				collectsAt = frame + FRAMES_PER_SECOND
				Garbage.collectIfDue(session.job.options.awaitsGarbage)
			end
			runFrame(scheduler.frames, frame, 1 / FRAMES_PER_SECOND)
		elseif not isVirtual then
			local frameAt = if frames then lastRealFrame + 1 / FRAMES_PER_SECOND else math.huge
			local idle = math.min(frameAt, if timer then timer.at else math.huge) - os.clock()
			if idle > 0 and not isBusy then
				sleep(idle)
			end
			local now = os.clock()
			local delta = now - lastRealFrame
			lastRealFrame = if frames and now < frameAt then lastRealFrame else now
			runFrame(if now >= frameAt then frames else nil, now, delta)
		end
		return true
	end

	function scheduler.await(body, limitMs)
		if abandoned and coroutine.status(abandoned) == "suspended" then
			coroutine.close(abandoned)
		end
		local thread, endsAt = coroutine.create(body), os.clock() + limitMs / 1000
		local maxBusyFrames = session.maxBusyFrames or MAX_BUSY_FRAMES
		local firstFrame, lastBusyFrame = frame, busyFrames + maxBusyFrames
		owners[thread], contexts[thread], awaited = session.running, false, thread
		local oldSerial = serial
		resume(thread)
		local waitsForTimer = serial > oldSerial and reasons[thread] == nil and coroutine.status(thread) ~= "dead"
		runDeferred()
		-- A test starts between frames. In the engine it starts before a Heartbeat, so one comes within any `task.wait`.
		if waitsForTimer and scheduler.frames and isVirtual then
			scheduler.frames.catchUp(1 / FRAMES_PER_SECOND)
			runDeferred()
		end
		while coroutine.status(thread) ~= "dead" do
			local isLate, isHopeless = os.clock() > endsAt, busyFrames > lastBusyFrame
			if isLate or isHopeless or not (advance() or scheduler.guest and scheduler.guest.giveTurn(resume)) then
				local reason = reasons[thread]
					or if isHopeless then `this waits for ever: it had not ended after {maxBusyFrames} frames` else nil
				if reason and not isLate then
					session.blame(Failure.error(reason, debug.traceback(thread)))
				end
				abandoned = thread
				local hasIdled = reason ~= nil and frame - firstFrame > LONG_WAIT_FRAMES
				return thread, isLate, if hasIdled then string.match(reason :: string, "for ever: (.*)") else nil
			end
			runDeferred()
		end
		local after = scheduler.afterCall
		scheduler.afterCall = nil
		if after then
			return scheduler.await(after, (endsAt - os.clock()) * 1000)
		end
		return nil, false
	end

	function scheduler.claimThread()
		owners[coroutine.running()], activeOwner = session.running, session.running
	end

	local function threadIn(within: Context?, fn: (...any) -> ...any, fallbackOwner: number?): thread
		local thread = threads.create(fn)
		contexts[thread] = within or false
		if not within then
			owners[thread] = owner() or fallbackOwner
		end
		return thread
	end

	function scheduler.startIn(within, fn, fallbackOwner, ...)
		if not within then
			return resume(threadIn(nil, fn, fallbackOwner), ...)
		elseif within.isStopped or within.base.isStopped then
			return
		end
		-- Most handlers in a world end without yielding, and so need never be recorded.
		local thread, outer, outerContext = coroutine.create(fn), activeOwner, activeContext
		activeOwner, activeContext = nil, within
		local ok, thrown = coroutine.resume(thread, ...)
		if not ok or coroutine.status(thread) ~= "dead" then
			contexts[thread] = contexts[thread] or within
		end
		if not ok then
			report(thread, thrown)
		end
		activeOwner, activeContext = outer, outerContext
	end

	function scheduler.newContext(onError)
		local new: any = { isStopped = false, onError = onError }
		new.base = new
		return new
	end

	function scheduler.contextUnder(base)
		return { base = base, isStopped = false, onError = base.onError, connections = weakKeys() }
	end

	function scheduler.moveTo(within)
		local old = context()
		contexts[coroutine.running()], activeContext = within or false, within
		return old
	end

	function scheduler.revive(thread, within)
		local old = contexts[thread]
		if old and old.isStopped and not old.base.isStopped then
			contexts[thread] = within or false
		end
	end

	function scheduler.frame()
		return frame
	end

	function scheduler.steady(given)
		scheduler.becomeVirtual()
		local now = clock()
		world, origin, lead, scheduler.world = given, if given then given.origin else 0, 0, given
		lead = math.ceil(now - clock())
	end

	scheduler.coroutine = table.clone(coroutine)
	scheduler.coroutine.create, scheduler.coroutine.wrap = threads.create, threads.wrap
	function scheduler.coroutine.resume(thread: thread, ...: any): ...any
		return checked(
			thread,
			type(thread) == "thread" and coroutine.status(thread) == "suspended",
			threads.resume(thread, ...)
		)
	end

	function scheduler.suspend(reason)
		reasons[adopt(coroutine.running(), "wait")] = reason
		return coroutine.yield()
	end

	function task.spawn(work: any, ...: any): thread
		local thread = adopt(work, "spawn")
		resume(thread, ...)
		return thread
	end

	function task.defer(work: any, ...: any): thread
		if deferDepth >= MAX_DEFER_DEPTH then
			error(`Maximum re-entrancy depth ({MAX_DEFER_DEPTH}) exceeded calling task.defer`, 2)
		end
		local thread = adopt(work, "defer")
		table.insert(deferred, { thread = thread, arguments = table.pack(...) })
		return thread
	end

	function task.delay(seconds: any, work: any, ...: any): thread
		local thread = adopt(work, "delay")
		schedule(thread, seconds, table.pack(...))
		return thread
	end

	function task.wait(seconds: any): number
		schedule(adopt(coroutine.running(), "wait"), seconds, nil)
		return coroutine.yield()
	end

	function scheduler.nextFrame(isEarly)
		local waited = task.wait(if isEarly and isVirtual then 0 else 1 / FRAMES_PER_SECOND)
		return if isVirtual then 1 / FRAMES_PER_SECOND else waited
	end

	function task.cancel(thread: thread)
		if type(thread) ~= "thread" then
			error(`invalid argument #1 to 'cancel' (thread expected, got {typeof(thread)})`, 2)
		elseif coroutine.status(thread) == "running" or coroutine.status(thread) == "normal" then
			error("cannot cancel a thread that is running", 2)
		end
		coroutine.close(thread)
	end

	-- Nothing measures real time in a world or once the tests are over, so timers need not be waited for.
	function scheduler.becomeVirtual()
		if isVirtual then
			return
		end
		local now = os.clock()
		for _, timer in timers do
			timer.due = timer.at - now
			timer.at = math.max(1, math.ceil(timer.due * FRAMES_PER_SECOND))
		end
		isVirtual, timers = true, Timers.pending(timers)
	end

	function scheduler.runOn()
		scheduler.becomeVirtual()
		local lastBusyFrame = busyFrames + RUN_ON_BUSY_FRAMES
		-- Heavy frames must not turn these extra rounds into a timeout.
		local began, allowance = os.clock(), session.job.timeoutMs / 1000
		local runsOnUntil = frame + RUN_ON_SECONDS * FRAMES_PER_SECOND
		local function waitFor(wakeAt: number, mustLeap: boolean)
			while frame < wakeAt do
				if mustLeap or busyFrames >= lastBusyFrame or os.clock() - began > allowance / 4 then
					frame = wakeAt - 1
				end
				-- While frames are watched, none is skipped, so a long wait would be unbounded work.
				local timer = Timers.peek(timers)
				local stopAt = if watchedFrames() then frame + 1 elseif timer then math.min(timer.at, wakeAt) else wakeAt
				task.wait((stopAt - frame) / FRAMES_PER_SECOND)
			end
		end
		for round = 1, LEAPING_ROUNDS do
			local isDeep, hasWaited, leapTo = round > RUN_ON_ROUNDS, round == 1, frame
			for _, timer in Timers.pending(timers) do
				if not isDeep then
					hasWaited = true
					waitFor(timer.at, false)
				elseif owners[timer.thread] then
					hasWaited, leapTo = true, math.max(leapTo, timer.at)
				end
			end
			-- A leap for each timer would wake every ticking thread as many times.
			waitFor(leapTo, true)
			waitFor(runsOnUntil, false)
			if not hasWaited or os.clock() - began > allowance / 2 then
				return
			end
		end
	end

	scheduler.clock, scheduler.owner, scheduler.context, scheduler.threadIn = clock, owner, context, threadIn
	return scheduler
end

return Scheduler
