--!strict
-- Turns what compiled code threw into a failure that points at the TypeScript.

local Failure = require("@troupe/failure")
local Lunit = require("@troupe/lunit/types")
local Types = require("@troupe/types")

export type Failures = {
	-- Makes `TS.async` note where the module's own functions throw, which a rejection does not say.
	watch: (runtime: Lunit.Runtime) -> (),
	-- The message handler for `xpcall`. It notes where `thrown` came from, and passes it on.
	note: (thrown: any) -> any,
	-- `line` is that of the test or hook, for when no assertion is to blame.
	of: (thrown: any, line: number) -> Types.Failure,
	relocate: (failure: Types.Failure, line: number) -> Types.Failure,
	-- The project's own modules that were loading when `failure` happened, outermost first.
	chain: (failure: Types.Failure) -> { string },
	forget: () -> (),
}

-- In a real engine, the modules that a bundle carries are one chunk with the harness, and have its name.
local function ownPosition(): string
	local _, message = pcall(function()
		return error("")
	end)
	return "^" .. string.gsub(string.match(message, "^(.*):%d+: $") or "", "%p", "%%%0") .. ":%d+: "
end

local POSITIONS = { '^[^\n:]*%.luau?"?%]?:%d+: ', ownPosition() }

local function withoutPositions(message: string): string
	for _, position in POSITIONS do
		local rest, count = string.gsub(message, position, "")
		if count > 0 then
			return withoutPositions(rest)
		end
	end
	return message
end

-- roblox-ts's Promise wraps what an executor throws.
local function unwrapped(thrown: any): (any, string?)
	if type(thrown) == "table" and rawget(thrown, "kind") ~= nil and rawget(thrown, "createdTrace") ~= nil then
		return thrown.error, thrown.trace
	end
	return thrown, nil
end

local Failures = {}

function Failures.new(options: Lunit.Options, target: Types.Target): Failures
	local own: Lunit.TargetOptions = target.options :: any
	local module = own.module or target.path
	local libraries = { "troupe/harness/", string.match(options.runtime, "^.*/") or options.runtime, "node_modules/" }
	local lunitFolder = string.match(options.lunit, "^.*/") or options.lunit
	local failures = {} :: Failures
	local traces: { [any]: string } = {}

	local function keyOf(thrown: any): any
		return if type(thrown) == "string" then withoutPositions(thrown) elseif thrown == thrown then thrown else nil
	end

	local function isModule(frame: string): boolean
		return string.find(frame, module, 1, true) ~= nil
	end

	local function isLibrary(frame: string): boolean
		for _, folder in libraries do
			if string.find(frame, folder, 1, true) then
				return true
			end
		end
		return string.find(frame, lunitFolder .. "lib/", 1, true) ~= nil or not string.find(frame, "%.luau?.-:%d")
	end

	local function framesOf(trace: string?): { string }
		local frames = {}
		for frame in string.gmatch(trace or "", "[^\n]+") do
			if isModule(frame) or not isLibrary(frame) then
				table.insert(frames, frame)
			end
		end
		return frames
	end

	local function assertionAt(frame: string): number?
		local line = tonumber(string.match(frame, ":(%d+)"))
		for index = 1, if isModule(frame) then #own.assertions else 0, 2 do
			if own.assertions[index] == line then
				return own.assertions[index + 1]
			end
		end
		return nil
	end

	function failures.note(thrown)
		local key = keyOf(thrown)
		if key ~= nil then
			traces[key] = debug.traceback(nil, 2)
		end
		if Failure.watcher then
			Failure.watcher(Failure.describe(thrown), coroutine.running())
		end
		return thrown
	end

	function failures.forget()
		table.clear(traces)
	end

	function failures.watch(runtime)
		local function noteFirst(thrown: any): any
			local key = keyOf(thrown)
			-- A caller that awaits the function throws the same value again.
			return if key == nil or traces[key] then thrown else failures.note(thrown)
		end
		local async = runtime.async
		runtime.async = function(body: any)
			if not isModule(debug.info(body, "s")) then
				return async(body)
			end
			return async(function(...)
				local ok, result = xpcall(body, noteFirst, ...)
				return if ok then result else error(result, 0)
			end)
		end
	end

	function failures.relocate(failure, line)
		local frames, exact = { "" }, nil
		for _, frame in framesOf(failure.trace) do
			local assertion = assertionAt(frame)
			if exact == nil and assertion then
				exact = assertion
			else
				table.insert(frames, frame)
			end
		end
		frames[1] = `{target.path}:{exact or math.max(line, 1)}`
		return Failure.error(withoutPositions(failure.message), table.concat(frames, "\n"))
	end

	function failures.of(thrown, line)
		local value, trace = unwrapped(thrown)
		local key = keyOf(value)
		local ok, captured = pcall(Failure.describe, value)
		local message = if ok then Failure.settle(captured).message else "it threw a value that cannot be shown"
		if type(value) == "table" and string.match(message, "^table: 0x%x+$") then
			message = require("@troupe/format").display(value)
		end
		return failures.relocate(Failure.error(message, trace or (key ~= nil and traces[key] or nil)), line)
	end

	function failures.chain(failure)
		local chain: { string }, last: string? = {}, nil
		-- A module with a syntax error has no frame, but the message names it.
		for _, frame in framesOf(`{string.match(failure.message, "^[^\n:]*%.luau?:%d+") or ""}\n{failure.trace or ""}`) do
			local file, line = string.match(frame, "^%s*(.-):(%d+)")
			if file and file ~= last then
				table.insert(chain, 1, if last then file else `{file}:{line}`)
			end
			last = file
		end
		return chain
	end

	return failures
end

return Failures
