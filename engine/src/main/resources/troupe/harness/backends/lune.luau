--!strict
-- The file that `lune run` is given: Lune as a `Runtime` of `pool/types.luau`.

local luau = require("@lune/luau")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

local POLL_SECONDS = 20e-6
local PATIENT_SECONDS = 200e-6

local NOTHING = luau.compile("")

assert(stdio.readLine, `Troupe needs Lune 0.9 or later, and this is {_VERSION}`)

local function assigned(): any
	-- `getfenv` would turn off the fast paths of the real table, so it is given a copy.
	return getfenv(luau.load(NOTHING, { environment = {} }))
end

-- Specs may assign any of the process's globals, so this file has its own.
local standard = getmetatable(assigned()).__index
setfenv(1, table.clone(standard))
setfenv(assigned, table.clone(standard))

local runtime = { name = "lune", write = print, compile = luau.compile, assigned = assigned, standard = standard }

function runtime.read(): any
	local line = stdio.readLine()
	return if line == "" then nil else serde.decode("json", line)
end

-- Lune has no blocking read, but it reads on another thread, and each resume asks if that has ended.
function runtime.readNow(rest: () -> ()): any
	local message, began = nil, os.clock()
	local reader = coroutine.create(function()
		message = runtime.read()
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

function runtime.load(bytecode: string, name: string, globals: any, native: boolean?): any
	local options = { debugName = name, codegenEnabled = native, environment = globals and {}, injectGlobals = false }
	local chunk = luau.load(bytecode, options)
	return if globals then setfenv(chunk, globals) else chunk
end

function runtime.library(id: string): any
	return (require :: any)(id)
end

local greeting = runtime.read()
if greeting then
	runtime.load(luau.compile(greeting.start), greeting.name, table.clone(standard))(runtime, greeting)
end
