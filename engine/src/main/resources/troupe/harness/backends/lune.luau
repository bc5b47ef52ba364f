--!strict
-- The file that `lune run` is given: Lune as a `Runtime` of `pool/types.luau`.

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

assert(buffer, `Troupe needs Lune 0.8 or later, and this is {_VERSION}`)

local POLL_SECONDS = 20e-6
local PATIENT_SECONDS = 200e-6

local NOTHING = luau.compile("")

local function assigned(): any
	-- `getfenv` would turn off the fast paths of the real table, so it is given a copy.
	return getfenv(luau.load(NOTHING, { environment = {} }))
end

-- Specs may assign any of the process's globals, so this file has its own.
local standard = getmetatable(assigned()).__index
setfenv(1, table.clone(standard))
setfenv(assigned, table.clone(standard))

local runtime = { name = "lune", write = print, compile = luau.compile, assigned = assigned, standard = standard }

-- Lune 0.8 can only read all of its input at once, so there each message is a file. `Inbox` in Java writes them.
local function openInbox(): (rest: () -> ()) -> string
	print("troupe: send messages as files")
	local input = string.split(stdio.readToEnd(), "\n")
	local prefix, count = assert(input[#input - 1], "Troupe has gone"), 0
	return function(rest)
		count += 1
		local file, began = prefix .. count, os.clock()
		while not fs.isFile(file) do
			if os.clock() - began > PATIENT_SECONDS then
				rest()
			end
		end
		local message = fs.readFile(file)
		fs.removeFile(file)
		return message
	end
end

local readLine: (rest: () -> ()) -> string = stdio.readLine or openInbox()

function runtime.read(rest: () -> ()): any
	local line = readLine(rest)
	return if line == "" then nil else serde.decode("json", line)
end

-- Lune has no blocking read, but it reads on another thread, and each resume asks if that has ended.
local function readNow(rest: () -> ()): any
	local message, began = nil, os.clock()
	local reader = coroutine.create(function()
		message = runtime.read(rest)
	end)
	while coroutine.resume(reader) and coroutine.status(reader) ~= "dead" do
		local polled = os.clock()
		if polled - began > PATIENT_SECONDS then
			rest()
		end
		while os.clock() - polled < POLL_SECONDS do
			continue
		end
	end
	return message
end

-- Lune 0.8 stops answering such resumes after 128 reads, until its scheduler has had a turn.
runtime.readNow = if stdio.readLine then readNow else nil

function runtime.load(bytecode: string, name: string, globals: any, native: boolean?): any
	local options = { debugName = name, codegenEnabled = native, environment = globals and {}, injectGlobals = false }
	local chunk = luau.load(bytecode, options)
	return if globals then setfenv(chunk, globals) else chunk
end

function runtime.library(id: string): any
	return (require :: any)(id)
end

-- An inbox has the greeting before its address is known, so there is no wait to rest in.
local greeting = runtime.read(function() end)
if greeting then
	runtime.load(luau.compile(greeting.start), greeting.name, table.clone(standard))(runtime, greeting)
end
