--!strict
-- Fake timers: a clock that moves only when a test moves it.

local Mocks = require("@troupe/jest/mocks")
local createSeams = require("@troupe/jest/seams")

type Seams = createSeams.Seams
type Timer = { dueMs: number, thread: thread, fire: () -> () }

local MAX_TIMERS_AT_ONCE = 100000

-- The members of `jest` that work on timers.
return function(seams: Seams): { [string]: (...any) -> ...any }
	local isFaking, timers = false, {} :: { Timer }
	local nowMs, systemSeconds, frameMs = 0, 0, 0

	local function schedule(seconds: number?, thread: thread, fire: () -> ()): thread
		-- With frames, a timer that is due exactly as one starts belongs to that frame, not the one before.
		local dueMs, place = nowMs + (frameMs / 1000 + (seconds or 0) * 1000), #timers + 1
		while place > 1 and timers[place - 1].dueMs > dueMs do
			place -= 1
		end
		table.insert(timers, place, { dueMs = dueMs, thread = thread, fire = fire })
		return thread
	end

	local function moveTo(ms: number)
		if ms > nowMs then
			local reached = if frameMs > 0 then ms // frameMs * frameMs else ms
			nowMs, systemSeconds = reached, systemSeconds + (reached - nowMs) / 1000
		end
	end

	local function endOfFrame(ms: number): number
		return if frameMs > 0 then (ms // frameMs + 1) * frameMs else ms
	end

	local function fire(place: number)
		local timer = table.remove(timers, place) :: Timer
		moveTo(timer.dueMs + frameMs)
		if coroutine.status(timer.thread) == "suspended" then
			timer.fire()
		end
	end

	local function fireUntil(ms: number)
		for _ = 1, MAX_TIMERS_AT_ONCE do
			if timers[1] == nil or timers[1].dueMs > ms then
				return
			end
			fire(1)
		end
		error(`{MAX_TIMERS_AT_ONCE} timers ran, and they keep setting more; try jest.runOnlyPendingTimers`, 0)
	end

	local function clock(): number
		return nowMs / 1000
	end

	local function delay(seconds: number?, callback: any, ...: any): thread
		local arguments = table.pack(...)
		local thread = if type(callback) == "thread"
			then callback
			else coroutine.create(function(...)
				callback(...)
			end)
		return schedule(seconds, thread, function()
			local ok, thrown = coroutine.resume(thread, table.unpack(arguments, 1, arguments.n))
			if not ok then
				error(thrown, 0)
			end
		end)
	end

	local fakes: { [string]: (...any) -> ...any } =
		{ delay = delay, time = clock, ["os.clock"] = clock, ["task.delay"] = delay }

	function fakes.tick()
		return systemSeconds
	end

	fakes["os.time"] = function(date)
		return if date == nil then systemSeconds else os.time(date)
	end

	fakes["DateTime.now"] = function()
		return seams.real("DateTime").fromUnixTimestampMillis(math.round(systemSeconds * 1000))
	end

	fakes["task.wait"] = function(seconds)
		local thread, began = coroutine.running(), clock()
		schedule(seconds, thread, function()
			seams.resume(thread, clock() - began)
		end)
		return coroutine.yield()
	end

	fakes["task.cancel"] = function(thread)
		for place = #timers, 1, -1 do
			if timers[place].thread == thread then
				table.remove(timers, place)
			end
		end
		-- Jest's own never raises, whatever it is given.
		pcall(seams.real("task.cancel"), thread)
	end

	local members: { [string]: (...any) -> ...any } = {}

	local function whileFaking(name: string, act: (...any) -> ...any)
		members[name] = function(...)
			if not isFaking then
				error(`jest.{name} needs fake timers; call jest.useFakeTimers() first`, 2)
			end
			return act(...)
		end
	end

	function members.useFakeTimers()
		if not isFaking then
			isFaking, timers, nowMs, frameMs, systemSeconds = true, {}, 0, 0, seams.real("os.time")()
			for name, fake in fakes do
				seams.fakes[name] = fake
				-- In Jest these are mocks, on which specs count calls. No reset of mocks reaches them.
				seams.wrap(name, Mocks.new().fn)
			end
		end
	end

	function members.useRealTimers()
		isFaking = false
		for name in fakes do
			seams.fakes[name] = nil
		end
	end

	function members.clearAllTimers()
		timers = {}
	end

	function members.getRealSystemTime()
		return seams.real("DateTime.now")()
	end

	whileFaking("advanceTimersByTime", function(ms)
		local target = endOfFrame(nowMs + ms)
		fireUntil(target)
		moveTo(target)
	end)

	whileFaking("advanceTimersToNextTimer", function(steps)
		for _ = 1, steps or 1 do
			if timers[1] then
				fireUntil(endOfFrame(timers[1].dueMs))
			end
		end
	end)

	whileFaking("runAllTimers", function()
		fireUntil(math.huge)
	end)

	whileFaking("runOnlyPendingTimers", function()
		for _, timer in table.clone(timers) do
			local place = table.find(timers, timer)
			if place then
				fire(place)
			end
		end
	end)

	whileFaking("getTimerCount", function()
		return #timers
	end)

	whileFaking("setSystemTime", function(now)
		systemSeconds = if type(now) == "number" then now elseif now then now.UnixTimestamp else seams.real("os.time")()
	end)

	whileFaking("setEngineFrameTime", function(ms)
		frameMs = if ms >= 0 then ms else error("the time of a frame cannot be negative", 3)
	end)

	whileFaking("getEngineFrameTime", function()
		return frameMs
	end)

	return members
end
