--!strict
-- The properties that Studio and plugins may use, but a game's scripts may not. A spec has Studio's rights.

local Roblox = require("@troupe/roblox/types")
local Sides = require("@troupe/roblox/world/sides")

local Permissions = {}

local function lacking(verb: string, key: string): string
	return `The current thread cannot {verb} '{key}' (lacking capability Plugin)`
end

local function isGameRunning(realm: Roblox.Realm): boolean
	return realm.scheduler.context() ~= nil
end

-- Whether there is any script that may not assign it.
function Permissions.guards(member: Roblox.Member, key: string): boolean
	local name = `{member.owner}.{key}`
	return Sides.hidden[name] or Sides.fixed[name] or Sides.setByServer[name] or Sides.setByClient[name] or false
end

function Permissions.checkWrite(realm: Roblox.Realm, member: Roblox.Member, key: string)
	local name = `{member.owner}.{key}`
	if (Sides.hidden[name] or Sides.fixed[name]) and isGameRunning(realm) then
		error(lacking("write", key), 0)
	elseif realm.context and (if realm.isClient then Sides.setByServer else Sides.setByClient)[name] then
		error(`{key} can only be set on the {if realm.isClient then "server" else "client"}`, 0)
	end
end

function Permissions.checkRead(realm: Roblox.Realm, key: string)
	if isGameRunning(realm) then
		error(lacking("read", key), 0)
	end
end

return Permissions
