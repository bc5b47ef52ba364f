--!strict
-- The methods that write to the output: LogService's and TestService's.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local LEVELS: { [string]: string } =
	{ Error = "MessageError", Info = "MessageInfo", Output = "MessageOutput", Warn = "MessageWarning" }

local LoggedError = {}
function LoggedError.__tostring(self: any): string
	return self.message
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local log: Roblox.Methods, test: Roblox.Methods = {}, {}

	local function write(kind: string, text: string)
		realm.session.print(text)
		if realm.onMessage then
			realm.onMessage(kind, text)
		end
	end

	function log.Log(_: Node, kind: any, template: string, context: Roblox.Fields?)
		local message = string.gsub(template, "{([%w_]+)}", function(key: string): any
			return context and context[key] ~= nil and tostring(context[key])
		end)
		write(kind.Name, message)
		if kind.Name == LEVELS.Error then
			error(
				setmetatable(
					{ message = message, template = template, context = context, stack = debug.traceback() },
					LoggedError
				)
			)
		end
	end
	for name, kind in LEVELS do
		log[name] = function(node: Node, ...: any)
			log.Log(node, realm.globals.Enum.MessageType[kind], ...)
		end
	end

	function test.Error(_: Node, text: string)
		write(LEVELS.Error, `TestService: {text}`)
	end
	function test.Message(_: Node, text: string)
		write(LEVELS.Info, `TestService: {text}`)
	end
	function test.Checkpoint(_: Node, text: string)
		write(LEVELS.Info, `Test checkpoint: {text}`)
	end

	return { LogService = { methods = log }, TestService = { methods = test } }
end
