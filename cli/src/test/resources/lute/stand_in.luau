--!strict
-- `lute run FILE`, played by Lune. It follows the definitions and source of Lute 1.0: reads arrive in
-- pieces and raise at the end, bytecode is opaque, `_G` is the frozen globals, `task` has no `cancel`,
-- `task.delay` returns itself, parsed JSON is marked, and there is no `getfenv`, `setfenv` or `loadstring`.

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local process = require("@lune/process")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")
local task = require("@lune/task")

local PIECE_BYTES = 4096
local NULL, OBJECT = newproxy(), newproxy()

assert(process.args[1] == "run" and process.env.LUTE_UNBUFFERED == "1", "Lute would buffer its output")

local unread = ""
local function read(): string
	unread = if unread == "" then stdio.readLine() else unread
	assert(unread ~= "", "end of file")
	local piece = string.sub(unread, 1, PIECE_BYTES)
	unread = string.sub(unread, PIECE_BYTES + 1)
	return piece
end

local function marked(value: any): any
	if type(value) == "table" then
		for _, item in value do
			marked(item)
		end
		value[OBJECT] = type(next(value)) == "string" or nil
	end
	return value
end

local function spawn(routine: any, ...: any): thread
	local thread = if type(routine) == "thread" then routine else coroutine.create(routine)
	local ok, problem = coroutine.resume(thread, ...)
	if not ok then
		print(`{problem}\nstacktrace:\n`)
	end
	return thread
end

local function delay(...: any): any
	task.delay(...)
	return delay
end

local standard = table.clone(getmetatable(getfenv(luau.load("", { environment = {} }))).__index)
standard._G, standard.getfenv, standard.setfenv, standard.loadstring = standard, nil, nil, nil
local shared = setmetatable({}, { __index = table.freeze(standard) }) :: any

local function load(compiled: any, name: string, globals: any): any
	return setfenv(luau.load(compiled.bytecode, { debugName = name, environment = {} }), globals or shared)
end

local function compile(source: string): any
	return { bytecode = luau.compile(source) }
end

local libraries: { [string]: any } = {
	["@lute/io"] = { read = read, write = stdio.write },
	["@lute/luau"] = { compile = compile, load = load },
	["@lute/process"] = { exit = process.exit },
	["@lute/task"] = { spawn = spawn, defer = task.defer, delay = delay, wait = task.wait },
	["@std/json"] = {
		null = NULL,
		deserialize = function(text: string)
			return marked(serde.decode("json", text))
		end,
	},
}

function shared.require(id: string): any
	return assert(libraries[id], `no library {id}`)
end
load(compile(fs.readFile(process.args[2])), "@" .. process.args[2], nil)()
