--!strict
-- Checks what scripts pass to the web services. `position` counts from 1, after `self`.

local Roblox = require("@troupe/roblox/types")

local Arguments = {}

function Arguments.present(value: any, position: number): any
	return if value == nil then error(`Argument {position} missing or nil`, 0) else value
end

function Arguments.text(value: any, position: number): string
	local kind = type(Arguments.present(value, position))
	return if kind == "string" or kind == "number" then tostring(value) else error("Unable to cast value to string", 0)
end

function Arguments.whole(value: any, position: number): number
	local number = tonumber(Arguments.present(value, position)) or error(`Unable to cast {typeof(value)} to int64`, 0)
	return (math.modf(number))
end

function Arguments.callback(value: any, position: number): Roblox.Fn
	local isFunction = type(Arguments.present(value, position)) == "function"
	return if isFunction then value else error("Unable to cast value to function", 0)
end

function Arguments.instance(realm: Roblox.Realm, value: any, className: string): Roblox.Node
	local node = realm.nodes[value]
	return if node and node.className == className then node else error(`Unable to cast value to {className}`, 0)
end

function Arguments.userOf(realm: Roblox.Realm, player: any): number
	Arguments.instance(realm, player, "Player")
	return player.UserId
end

function Arguments.requireServer(realm: Roblox.Realm, complaint: string)
	if realm.isClient then
		error(complaint, 0)
	end
end

return Arguments
