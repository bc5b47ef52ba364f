--!strict
-- What the stand-ins share: a place and a script's globals, over Lune. Lune checks each class, property
-- and enum against Roblox's API database, and only the methods that are written here exist.

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local roblox: any = require("@lune/roblox")
local serde = require("@lune/serde")
local task = require("@lune/task")

local FRAME_SECONDS = 1 / 240
local MAX_DEFER_DEPTH = 80
local BUFFER_BYTES = 4096
local MAX_SET_SOURCE_BYTES = 199_999

local Engine = {}

function Engine.signal()
	local listeners = {}
	local signal = {}
	function signal.Connect(_, listener)
		local connection = {}
		listeners[connection] = listener
		function connection.Disconnect()
			listeners[connection] = nil
		end
		return connection
	end
	function signal.Wait()
		return task.wait(FRAME_SECONDS)
	end
	function signal.fire(...)
		for _, listener in table.clone(listeners) do
			task.spawn(listener, ...)
		end
	end
	return signal
end

-- Standard output behind a buffer. It holds whole lines, since Lune's `stdio.write` would yield.
function Engine.bufferedOutput()
	local held = ""
	local output = {}
	function output.flush()
		if held ~= "" then
			print((string.gsub(held, "\n$", "")))
		end
		held = ""
	end
	function output.write(text: string)
		held ..= text
		if #held > BUFFER_BYTES then
			output.flush()
		end
	end
	return output
end

local function implementServices()
	local method = roblox.implementMethod
	method("Instance", "WaitForChild", function(parent, name)
		return parent:FindFirstChild(name) or error(`Infinite yield possible on {parent:GetFullName()}.{name}`)
	end)
	for name, answer in { IsEdit = true, IsRunning = false, IsStudio = true, IsServer = true, IsClient = true } do
		method("RunService", name, function()
			return answer
		end)
	end
	local heartbeat = Engine.signal()
	roblox.implementProperty("RunService", "Heartbeat", function()
		return heartbeat
	end)
	task.spawn(function()
		while true do
			heartbeat.fire(task.wait(1 / 30))
		end
	end)
	method("EncodingService", "ComputeStringHash", function(_, text, algorithm)
		assert(algorithm == roblox.Enum.HashAlgorithm.Sha256, "only SHA-256 is here")
		return (
			string.gsub(serde.hash("sha256", text), "..", function(digits)
				return string.char(tonumber(digits, 16) :: number)
			end)
		)
	end)
	method("HttpService", "JSONEncode", function(_, value)
		return serde.encode("json", value)
	end)
	method("HttpService", "JSONDecode", function(_, text)
		return serde.decode("json", text)
	end)
	method("HttpService", "GenerateGUID", function()
		return string.format("%08X-%08X", math.random(2 ^ 30), math.random(2 ^ 30))
	end)
end

local function joined(...: any): string
	local parts = table.pack(...)
	for index = 1, parts.n do
		parts[index] = tostring(parts[index])
	end
	return table.concat(parts, "\t")
end

export type Options = { place: string?, write: (line: string) -> (), canCompile: boolean }

function Engine.new(options: Options)
	implementServices()
	local globals: any = setmetatable({ _G = {}, shared = {} }, { __index = getfenv() })
	for name, value in roblox do
		globals[name] = if string.match(name, "^%u") then value else nil
	end
	globals.game = if options.place
		then roblox.deserializePlace(fs.readFile(options.place))
		else roblox.Instance.new("DataModel")
	globals.workspace = globals.game:GetService("Workspace")
	globals.task = table.clone(task)
	function globals.task.wait(seconds: number?)
		return task.wait(seconds or FRAME_SECONDS)
	end
	local depth = 0
	function globals.task.defer(body: any, ...: any)
		assert(depth < MAX_DEFER_DEPTH, "Maximum re-entrancy depth exceeded calling task.defer")
		local thread, own = if type(body) == "thread" then body else coroutine.create(body), depth + 1
		task.defer(function(...)
			if coroutine.status(thread) == "suspended" then
				depth = own
				task.spawn(thread, ...)
				depth = 0
			end
		end, ...)
		return thread
	end
	function globals.print(...)
		options.write(joined(...))
	end
	globals.warn, globals.tick, globals.wait = globals.print, os.clock, globals.task.wait

	local function compile(source: string, name: string, own: any): any
		local ok, chunk = pcall(luau.load, source, { debugName = name })
		if not ok then
			return nil, string.match(tostring(chunk), "^syntax error: ([^\n]*)")
		end
		return setfenv(chunk, setmetatable(own, { __index = globals }) :: any)
	end

	function globals.loadstring(source: string, name: string?)
		assert(options.canCompile, "loadstring() is not available")
		return compile(source, name or source, {})
	end

	local required = {}
	function globals.require(module: any)
		if required[module] == nil then
			-- The engine refuses it when the property is set, which cannot be seen from here.
			assert(module.Parent or #module.Source <= MAX_SET_SOURCE_BYTES, "String too long")
			required[module] = { assert(compile(module.Source, "=" .. module:GetFullName(), { script = module }))() }
		end
		return required[module][1]
	end

	return {
		globals = globals,
		run = function(source: string, name: string, own: any?, ...: any): ...any
			return assert(compile(source, "=" .. name, own or {}))(...)
		end,
	}
end

return Engine
