--!strict
-- Stands in for Studio's program, with the arguments of its command-line documentation. STAND_IN may
-- hold "login", to wait for ever, "csv", to quote the log, and "lossy", to drop each line with LOST in it.
-- What those docs leave out is as Gravemind1142/studio-run measured it: the log is buffered until the place closes,
-- it is written only if its name ends in .log, and an error after the script's first yield is lost.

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
local output = Engine.bufferedOutput()
local function write(line: string)
	if not string.match(logFile, "%.log$") or (string.find(quirks, "lossy") and string.find(line, "LOST")) then
		return
	end
	output.write(
		if string.find(quirks, "csv") then `12:00:01,Output,"{string.gsub(line, '"', '""')}",Edit\r\n` else line .. "\n"
	)
end

-- Any status but 0 is a crash, which loses what the buffer holds.
local function quit(status: number)
	if status == 0 then
		output.flush()
	end
	process.exit(status)
end

write(`> {source}`)
local engine = Engine.new({ place = argument("--localPlaceFile"), write = write, canCompile = true })
local hasYielded = false
task.spawn(function()
	local ok, problem = pcall(engine.run, source, "RunScript", { quit = quit })
	if not ok and not hasYielded then
		write(tostring(problem))
	end
	if table.find(process.args :: any, "--quitAfterExecution") then
		quit(0)
	end
end)
hasYielded = true
