--!strict
-- The file that `lune run` is given: Lune as a `Runtime` of `pool/types.luau`.

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")
local task = require("@lune/task")

assert(buffer, `Troupe needs Lune 0.8 or later, and this is {_VERSION}`)

local POLL_SECONDS = 20e-6
local PATIENT_SECONDS = 200e-6
local RESTS_PAST_A_PIPE = 16
local READS_BEFORE_WAIT, MAX_READS_WITHOUT_WAIT = 48, 112

local NOTHING = luau.compile("")

local function nothing() end

local function assigned(): any
	-- `getfenv` would turn off the fast paths of the real table, so it is given a copy.
	return getfenv(luau.load(NOTHING, { environment = {} }))
end

-- Specs may assign any of the process's globals, so this file has its own.
local standard = getmetatable(assigned()).__index
setfenv(1, table.clone(standard))
setfenv(assigned, table.clone(standard))

local runtime: any = { name = "lune", write = print, compile = luau.compile, assigned = assigned, standard = standard }

-- Lune has no blocking read, but it reads on another thread, and each resume asks if that has ended.
local function withoutYielding(read: () -> any, meanwhile: (seconds: number) -> ()): any
	local result, began = nil, os.clock()
	local reader = coroutine.create(function()
		result = read()
	end)
	while coroutine.resume(reader) and coroutine.status(reader) ~= "dead" do
		local polled = os.clock()
		meanwhile(polled - began)
		while os.clock() - polled < POLL_SECONDS do
			continue
		end
	end
	return result
end

local function talkByLines()
	function runtime.read(): any
		local line = stdio.readLine()
		return if line == "" then nil else serde.decode("json", line)
	end

	function runtime.readNow(rest: () -> ()): any
		return withoutYielding(runtime.read, function(seconds)
			if seconds > PATIENT_SECONDS then
				rest()
			end
		end)
	end
end

-- Lune 0.8 can only read all of its input at once, so there each message is a file. `Inbox` in Java writes them.
local function talkByFiles()
	print("troupe: send messages as files")
	local input = string.split(stdio.readToEnd(), "\n")
	local prefix, count = assert(input[#input - 1], "Troupe has gone"), 0
	local readsSinceWait = 0

	local function pause()
		task.wait()
		readsSinceWait = 0
	end

	local function tryRead(): any
		local isThere, text = pcall(fs.readFile, prefix .. count)
		return isThere and text
	end

	function runtime.readNow(rest: () -> ()): any
		local text
		count += 1
		repeat
			-- Java takes in little more than a pipeful before it answers, so the first try nearly always finds the file.
			for _ = 1, RESTS_PAST_A_PIPE do
				rest()
			end
			text = withoutYielding(tryRead, nothing)
		until text
		return serde.decode("json", text)
	end

	function runtime.read(rest: () -> ()): any
		pause()
		return runtime.readNow(rest)
	end

	-- Lune 0.8 hangs once 128 reads in a row have ended before it has had to wait for one.
	function runtime.beforeRead()
		readsSinceWait += 1
		if readsSinceWait > READS_BEFORE_WAIT and coroutine.isyieldable() then
			pause()
		elseif readsSinceWait > MAX_READS_WITHOUT_WAIT then
			error(`on {_VERSION}, a spec cannot look up so much without a wait; use Lune 0.9 or later`, 0)
		end
	end
end

if stdio.readLine then
	talkByLines()
else
	talkByFiles()
end

function runtime.load(bytecode: string, name: string, globals: any, native: boolean?): any
	local options = { debugName = name, codegenEnabled = native, environment = globals and {}, injectGlobals = false }
	local chunk = luau.load(bytecode, options)
	return if globals then setfenv(chunk, globals) else chunk
end

function runtime.library(id: string): any
	return (require :: any)(id)
end

-- An inbox has the greeting before its address is known, so there is no wait to rest in.
local greeting = runtime.read(nothing)
if greeting then
	runtime.load(luau.compile(greeting.start), greeting.name, table.clone(standard))(runtime, greeting)
end
