--!strict
-- Decides where an embedded VM stops, and obeys the editor while it has.

local Debugger = require("@troupe/debugger/types")
local Failure = require("@troupe/failure")
local Frames = require("@troupe/debugger/frames")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local createBreakpoints = require("@troupe/debugger/breakpoints")
local createVariables = require("@troupe/debugger/variables")

-- Where a step began.
type Step = { kind: string, thread: thread, depth: number, line: number }

export type Control = {
	loaded: (module: string, chunk: any) -> (),
	attach: (session: Session.Session) -> (),
}

-- A step stays with its thread across yields. It enters another only by a call, or once its own has ended.
local function endsStep(step: Step): boolean
	local thread = coroutine.running()
	if thread ~= step.thread then
		local status = coroutine.status(step.thread)
		return status == "dead" or (status == "normal" and step.kind == "in")
	end
	local depth, _, line = Frames.where(thread)
	if depth == step.depth then
		return step.kind ~= "out" and line ~= step.line
	end
	return depth < step.depth or step.kind == "in"
end

-- `clocks` are the `os` libraries whose `clock` has to stand still at a stop.
return function(vm: any, clocks: { any }): Control
	local session: Session.Session
	local breakpoints = createBreakpoints(vm)
	local step: Step?, stopsOnFailure, pauses = nil, false, false

	local realClock, stoppedSeconds, stoppedAt = os.clock, 0, nil :: number?
	for _, library in clocks do
		function library.clock(): number
			return (stoppedAt or realClock()) - stoppedSeconds
		end
	end

	local function refresh()
		local settings: Debugger.Settings = vm.call("debug", "settings")
		stopsOnFailure, pauses = settings.stopsOnFailure, pauses or settings.pauses
		breakpoints.replace(settings.breakpoints)
	end

	local function evaluate(frame: Debugger.Frame, text: string): (boolean, any)
		local _, outcome = session.probe(function()
			return table.pack(Frames.evaluate(vm, frame, text))
		end)
		return outcome[1], outcome[2]
	end

	-- Answers questions until the editor says how to go on.
	local function obey(frames: { Debugger.Frame }, command: Debugger.Command): string
		local variables = createVariables(session)
		local function answer(): any
			if command.kind == "variables" then
				return variables.expand(command.reference)
			end
			local frame = frames[command.frame] or error("that frame is from an earlier stop", 0)
			if command.kind == "scopes" then
				return { variables.group(frame.locals), variables.group(frame.upvalues) }
			end
			local ok, value = evaluate(frame, command.text)
			return if ok then variables.show("", value) else error(Failure.messageOf(value), 0)
		end
		while command.kind == "scopes" or command.kind == "variables" or command.kind == "evaluate" do
			command = vm.call("debug", "answer", pcall(answer))
		end
		return command.kind
	end

	local function stop(thread: thread, reason: string, text: string?)
		local frames, places = Frames.of(vm, thread), {}
		for index, frame in frames do
			places[index] = { module = frame.module, line = frame.line :: any, name = frame.name }
		end
		if #frames == 0 then
			return
		end
		local began, realmOf = realClock(), session.host.realmOf
		stoppedAt, pauses = began, false
		local how = obey(frames, vm.call("debug", "stopped", reason, text, realmOf and realmOf(thread), places))
		local depth, _, line = Frames.where(thread)
		step = if how == "continue" then nil else { kind = how, thread = thread, depth = depth, line = line }
		refresh()
		stoppedAt, stoppedSeconds = nil, stoppedSeconds + realClock() - began
	end

	-- Gives whether to stop, and why if that is not plain.
	local function meet(breakpoint: Debugger.Breakpoint): (boolean, string?)
		local frame = Frames.of(vm, coroutine.running(), 1)[1]
		if breakpoint.condition then
			local ok, value = evaluate(frame, breakpoint.condition)
			if not ok then
				return true, `its condition raised: {Failure.messageOf(value)}`
			elseif not value then
				return false, nil
			end
		end
		if breakpoint.logMessage then
			local message = string.gsub(breakpoint.logMessage, "%b{}", function(hole: string): string
				local _, value = evaluate(frame, string.sub(hole, 2, -2))
				return if type(value) == "string" then value else createVariables(session).show("", value).value
			end)
			vm.call("debug", "log", message)
		end
		return breakpoint.logMessage == nil, nil
	end

	vm.hook(function(isBreakpoint: boolean, hasNews: boolean)
		if hasNews then
			refresh()
		end
		local thread, isMet, text = coroutine.running(), false, nil :: string?
		local breakpoint = if isBreakpoint then breakpoints.at(select(2, Frames.where(thread))) else nil
		if breakpoint then
			isMet, text = meet(breakpoint)
		end
		if isMet or pauses or (step and endsStep(step)) then
			stop(thread, if isMet then "breakpoint" elseif pauses then "pause" else "step", text)
		end
		vm.step(step ~= nil)
	end, `@{Frames.HIDDEN}`)

	function Failure.watcher(failure: Types.Failure, thread: thread)
		refresh()
		if stopsOnFailure and not session.backend.expired() then
			vm.aside(nil, stop, thread, "exception", failure.message)
			vm.step(step ~= nil)
		end
	end

	refresh()
	vm.step(pauses)
	return {
		loaded = breakpoints.loaded,
		attach = function(started)
			session = started
		end,
	}
end
