--!strict
-- The events through which a test can hear of output and errors.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local isTelling = false

	-- A handler that prints or raises would otherwise hear itself without end.
	local function tell(className: string, event: string, ...: any)
		if not isTelling then
			isTelling = true
			tree.fire(tree.service(className), event, ...)
			isTelling = false
		end
	end

	local function log(kind: string, ...: any)
		local text = string.sub(string.format(string.rep(" %*", select("#", ...)), ...), 2)
		tell("LogService", "MessageOut", text, realm.globals.Enum.MessageType[kind])
	end

	realm.onMessage = log
	function realm.onError(message, trace)
		log("MessageError", message)
		tell("ScriptContext", "Error", message, trace)
	end

	realm.scheduler.onError = if realm == realm.home then realm.onError else realm.scheduler.onError

	local function withEvent(name: string): Roblox.Members
		local function get(service: Node): any
			return tree.signal(service, name).object
		end
		return { getters = { [name] = get } }
	end

	return { LogService = withEvent("MessageOut"), ScriptContext = withEvent("Error") }
end
