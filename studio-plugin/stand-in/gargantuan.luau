--!strict
-- Stands in for Gargantuan, which has no HttpService, cannot cancel a thread, and never ends by itself.
-- With "old" in STAND_IN it also has no ProcessService, and buffers what is printed.

local fs = require("@lune/fs")
local process = require("@lune/process")

local Engine = require("./engine")

assert(process.args[1] == "--script" and process.args[3] == "--headless", "unknown arguments")
local output = Engine.bufferedOutput()

local engine = Engine.new({
	canCompile = false,
	write = function(line)
		output.write(`[12:00:01 INFO] {line}\n`)
	end,
})

local service = {
	WriteToStdout = function(_, text: string)
		output.write(text)
	end,
	FlushStdout = output.flush,
}
engine.globals.game = {
	GetService = function(_, name: string)
		return assert(name == "ProcessService" and process.env.STAND_IN ~= "old" and service, "unknown service")
	end,
}
function engine.globals.task.cancel()
	error("task.cancel is not implemented")
end

engine.globals.print("Gargantuan is starting")
engine.run(fs.readFile(process.args[2]), process.args[2], { quit = process.exit })
