--!strict
-- RBXScriptSignal. Handlers run at once, newest first, each in a thread of its own.

local Roblox = require("@troupe/roblox/types")

type Connection = Roblox.Connection
type Signal = Roblox.Signal

return function(realm: Roblox.Realm): Roblox.Signals
	local scheduler = realm.scheduler
	local states: { [any]: any } = setmetatable({}, { __mode = "k" }) :: any

	local function connect(signal: Signal, handler: any): Connection
		if type(handler) ~= "function" then
			error("Attempt to connect failed: Passed value is not a function", 0)
		end
		local connection = { handler = handler, owner = scheduler.owner(), isConnected = true, signal = signal }
		table.insert(signal.connections, connection)
		return connection
	end

	local function disconnect(connection: Connection)
		if connection.isConnected then
			connection.isConnected = false
			local connections = connection.signal.connections
			table.remove(connections, table.find(connections, connection))
		end
	end

	local function once(signal: Signal, handler: any): Connection
		local connection = connect(signal, handler)
		function connection.handler(...)
			disconnect(connection)
			handler(...)
		end
		return connection
	end

	local function wait(signal: Signal, reason: string, timeout: number?): ...any
		local thread, timer = coroutine.running(), nil :: thread?
		local connection
		local function wake(...: any)
			disconnect(connection)
			if timer and not rawequal(timer, coroutine.running()) then
				scheduler.task.cancel(timer)
			end
			if coroutine.status(thread) == "suspended" then
				scheduler.task.spawn(thread, ...)
			end
		end
		connection = connect(signal, wake)
		timer = if timeout then scheduler.task.delay(timeout, wake) else nil
		return scheduler.suspend(reason)
	end

	-- Gives a maker of objects with these methods, each also in its old lower-case spelling.
	local function define(name: string, methods: { [string]: any }, describe: (any) -> string): (any) -> any
		local members = {}
		for key, method in methods do
			members[key] = function(object: any, ...: any): ...any
				if realm.typeof(object) ~= name then
					error(`invalid argument #1 to '{key}' ({name} expected, got {realm.typeof(object)})`, 2)
				end
				return method(states[object], ...)
			end
			members[string.lower(key)] = members[key]
		end
		local create = realm.userdata(name, {
			__index = function(object: any, key: any): any
				if (key == "Connected" or key == "connected") and states[object].isConnected ~= nil then
					return states[object].isConnected
				end
				return members[key] or error(`{key} is not a valid member of {name}`, 0)
			end,
			__tostring = function(object: any): string
				return describe(states[object])
			end,
		})
		return function(state)
			local object = create()
			states[object] = state
			return object
		end
	end

	local wrapConnection = define("RBXScriptConnection", { Disconnect = disconnect }, function()
		return "Connection"
	end)

	local methods = {}
	function methods.Connect(signal: Signal, handler: any): any
		return wrapConnection(connect(signal, handler))
	end
	function methods.Once(signal: Signal, handler: any): any
		return wrapConnection(once(signal, handler))
	end
	function methods.Wait(signal: Signal): ...any
		return wait(signal, `this waits for ever: nothing fires {signal.name}`)
	end
	methods.ConnectParallel = methods.Connect

	local wrapSignal = define("RBXScriptSignal", methods, function(signal: Signal)
		return `Signal {signal.name}`
	end)

	return {
		new = function(name)
			local signal: Signal = { name = name, connections = {}, object = nil }
			signal.object = wrapSignal(signal)
			return signal
		end,
		wait = wait,
		fire = function(signal, ...)
			local connections = table.clone(signal.connections)
			for index = #connections, 1, -1 do
				local connection = connections[index]
				if connection.isConnected and signal.carry then
					scheduler.start(connection.handler, connection.owner, signal.carry(...))
				elseif connection.isConnected then
					scheduler.start(connection.handler, connection.owner, ...)
				end
			end
		end,
		clear = function(signal)
			for _, connection in signal.connections do
				connection.isConnected = false
			end
			table.clear(signal.connections)
		end,
	}
end
