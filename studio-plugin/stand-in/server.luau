--!strict
-- Stands in for the server of one Open Cloud task: `server.luau SCRIPT RESULTS INPUT [PLACE]`, where an
-- empty INPUT means no binary input. Its standard output is the task's log.

local fs = require("@lune/fs")
local process = require("@lune/process")
local serde = require("@lune/serde")

local Engine = require("./engine")

local engine = Engine.new({ place = process.args[4], write = print, canCompile = false })
local input = if process.args[3] == "" then nil else { BinaryInput = buffer.fromstring(fs.readFile(process.args[3])) }
local ok, result = pcall(engine.run, fs.readFile(process.args[1]), "TaskScript", nil, input)
fs.writeFile(process.args[2], if ok then serde.encode("json", { result }) else tostring(result))
process.exit(if ok then 0 else 1)
