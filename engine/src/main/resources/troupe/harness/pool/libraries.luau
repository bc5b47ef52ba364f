--!strict
-- The runtime's libraries as a block sees them. They are the real ones, except where a call would
-- take the process's pipes, end it, or leave something for the next block to find.

local Pool = require("@troupe/pool/types")
local Threads = require("@troupe/pool/threads")

type Function = (...any) -> ...any

local READS = { readFile = true, readDir = true, metadata = true, isFile = true, isDir = true }
local HARMLESS_ON_THE_NET = { request = true, urlEncode = true, urlDecode = true }
local STREAMS = { "stdout", "stderr" }

local Libraries = {}

function Libraries.new(runtime: Pool.Runtime, threads: Threads.Threads, hooks: Pool.Hooks): (id: string) -> any
	local function after(notice: (...any) -> (), fn: Function): Function
		return function(...)
			notice(...)
			return fn(...)
		end
	end

	-- Wraps every function of a library, with a `notice` first unless it is `exempt`.
	local function watch(library: any, notice: () -> (), exempt: { [string]: boolean })
		for name, value in library do
			if type(value) == "function" then
				library[name] = threads.tracked(if exempt[name] then value else after(notice, value))
			elseif type(value) == "table" then
				library[name] = table.clone(value)
				watch(library[name], notice, exempt)
				table.freeze(library[name])
			end
		end
	end

	local function track(library: any, ...: string)
		for _, name in { ... } do
			library[name] = threads.tracked(library[name])
		end
	end

	local function write(...: any)
		local ok, text = pcall(table.concat, { ... })
		if not ok then
			error("write takes a string", 2)
		end
		hooks.emit("output", text)
	end

	local function readNothing(): string
		return ""
	end

	local function exit(status: any)
		-- Java ends the process with all that it started, which it could not find after a real exit.
		while true do
			hooks.emit("exit", status or 0)
		end
	end

	local function replaceExit(process: any)
		process.exit = exit
	end

	local function starting(_program: any, _arguments: any, options: any)
		hooks.wrote()
		hooks.startsProgram(type(options) == "table" and options.stdio ~= nil)
	end

	-- Lune 0.8 prints a thread's error as bare text, so no program may print where it does.
	local function capturing(spawn: Function): Function
		return function(program, arguments, options)
			local stdio = type(options) == "table" and options.stdio
			local kinds: any = if type(stdio) == "table" then table.clone(stdio) else { stdout = stdio, stderr = stdio }
			local shown = {}
			for _, stream in STREAMS do
				if kinds[stream] == "inherit" or kinds[stream] == "forward" then
					shown[stream], kinds[stream] = kinds[stream], "default"
					options = table.clone(options)
					options.stdio = kinds
				end
			end
			local result = table.clone(spawn(program, arguments, options))
			for _, stream in STREAMS do
				if shown[stream] then
					write(result[stream])
					result[stream] = if shown[stream] == "forward" then "" else result[stream]
				end
			end
			return table.freeze(result)
		end
	end

	local changes: { [string]: (library: any) -> () } = {
		["@lune/fs"] = function(fs)
			if runtime.beforeRead then
				for name, fn in fs do
					fs[name] = after(runtime.beforeRead, fn)
				end
			end
			watch(fs, hooks.wrote, READS)
		end,
		["@lune/net"] = function(net)
			watch(net, hooks.taint, HARMLESS_ON_THE_NET)
		end,
		["@lune/process"] = function(process)
			process.exit = exit
			if type(process.env) == "table" and getmetatable(process.env) == nil then
				process.env = table.clone(process.env)
			else
				-- In an older Lune, this writes through to the process's own environment.
				hooks.taint()
			end
			if process.exec then
				process.exec = after(starting, threads.tracked(process.exec))
				process.create = after(hooks.taint, after(starting, process.create))
			else
				process.spawn = capturing(after(starting, threads.tracked(process.spawn)))
			end
		end,
		["@lune/roblox"] = function(roblox)
			roblox.implementProperty = after(hooks.taint, roblox.implementProperty)
			roblox.implementMethod = after(hooks.taint, roblox.implementMethod)
			track(roblox, "serializePlace", "serializeModel", "deserializePlace", "deserializeModel")
		end,
		["@lune/serde"] = function(serde)
			track(serde, "compress", "decompress")
		end,
		["@lune/stdio"] = function(stdio)
			stdio.write, stdio.ewrite, stdio.readToEnd = write, write, readNothing
			stdio.readLine = stdio.readLine and readNothing
			function stdio.prompt()
				error("a test cannot prompt: it has no terminal", 2)
			end
		end,
		["@lute/process"] = replaceExit,
		["@std/process"] = replaceExit,
		["@lute/io"] = function(io)
			io.write, io.read = write, readNothing
		end,
		["@std/io"] = function(io)
			io.write, io.input = write, readNothing
		end,
	}

	return function(id)
		local real = runtime.library(id)
		if id == `@{runtime.name}/task` then
			return threads.library
		elseif runtime.name == "lute" then
			-- Lute's libraries are written in Luau and keep state, and their threads go unaccounted.
			hooks.taint()
			if string.match(id, "/fs$") or string.match(id, "/process$") then
				hooks.wrote()
			end
		end
		if changes[id] == nil then
			return real
		end
		local library = table.clone(real)
		changes[id](library)
		return table.freeze(library)
	end
end

return Libraries
