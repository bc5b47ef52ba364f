--!strict
-- Stands in for the server of one Open Cloud task: `server.luau SCRIPT RESULTS [PLACE]`. Its standard
-- output is the task's log.

local fs = require("@lune/fs")
local process = require("@lune/process")
local serde = require("@lune/serde")

local Engine = require("./engine")

local engine = Engine.new({ place = process.args[3], write = print, canCompile = false })
local ok, result = pcall(engine.run, fs.readFile(process.args[1]), "TaskScript")
fs.writeFile(process.args[2], if ok then serde.encode("json", { result }) else tostring(result))
process.exit(if ok then 0 else 1)
