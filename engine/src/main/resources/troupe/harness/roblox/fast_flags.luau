--!strict
-- The engine's feature flags, which only Roblox's own scripts may use. Each keeps the default that it was defined with.

local Roblox = require("@troupe/roblox/types")

-- Gives what the methods of `game` such as `GetFastFlag` and `SetFastIntForTesting` do.
return function(realm: Roblox.Realm): (method: string, name: string, value: any) -> any
	local flags: { [string]: Roblox.Fields } = { Flag = {}, Int = {}, String = {} }

	return function(method, name, value)
		if not realm.session.job.options.isRobloxCli then
			error(`The current thread cannot call '{method}' (lacking capability RobloxScript)`, 0)
		end
		local verb, kind = string.match(method, "^(%a+)Fast(%u%l+)")
		local values = flags[kind :: string]
		if values[name] == nil then
			values[name] = if verb == "Define" then value else error(`Fast{kind} {name} is not defined`, 0)
		end
		local old = values[name]
		if verb == "Set" then
			values[name] = value
		end
		return old
	end
end
