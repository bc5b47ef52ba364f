--!strict
-- Stands in for Studio's program, with the arguments of its command-line documentation. STAND_IN may
-- hold "login", to wait for ever, "csv", to quote the log, and "lossy", to drop each line with LOST in it.

local fs = require("@lune/fs")
local process = require("@lune/process")
local task = require("@lune/task")

local Engine = require("./engine")

local function argument(name: string): string?
	local at = table.find(process.args :: any, name)
	return at and process.args[at + 1]
end

local quirks = process.env.STAND_IN or ""
assert(argument("--task") == "RunScript", "unknown task")
local logFile = assert(argument("--outputFile"))
local source = fs.readFile(assert(argument("--runScriptFile")))
if string.find(quirks, "login") then
	task.wait(3600)
end

-- The caller sends standard output to the log, since Lune cannot append to a file without yielding.
local function write(line: string)
	if string.find(quirks, "lossy") and string.find(line, "LOST") then
		return
	end
	print(if string.find(quirks, "csv") then `12:00:01,Output,"{string.gsub(line, '"', '""')}",Edit\r` else line)
end

assert(string.match(logFile, "%.log$"), "the output file must be a .log")
print(source)
local engine = Engine.new({ place = argument("--localPlaceFile"), write = write, canCompile = true })
engine.run(source, "RunScript", { quit = process.exit })
if table.find(process.args :: any, "--quitAfterExecution") then
	process.exit(0)
end
