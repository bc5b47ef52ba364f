--!strict
-- SharedTableRegistry.

local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local registered: { [string]: any } = {}
	local methods: Roblox.Methods = {}

	function methods.GetSharedTable(_: Roblox.Node, name: string): any
		registered[name] = registered[name] or realm.globals.SharedTable.new()
		return registered[name]
	end

	function methods.SetSharedTable(_: Roblox.Node, name: string, value: any)
		if value ~= nil and realm.typeof(value) ~= "SharedTable" then
			realm.datatypes.reject(value, "SharedTable")
		end
		registered[name] = value
	end

	return { SharedTableRegistry = { methods = methods } }
end
