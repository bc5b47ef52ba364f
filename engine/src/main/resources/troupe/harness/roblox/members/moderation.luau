--!strict
-- Bans, and who may chat.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Presence = require("@troupe/roblox/cloud/presence")
local Roblox = require("@troupe/roblox/types")

local MAX_USERS = 50
local PERMANENT = -1

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local players: Roblox.Methods, chat: Roblox.Methods = {}, {}

	local function change(method: string, config: any, apply: (user: any) -> ())
		Arguments.requireServer(realm, `{method} can only be called from the server`)
		local userIds = if type(config) == "table" then config.UserIds else nil
		if type(userIds) ~= "table" or #userIds == 0 or #userIds > MAX_USERS then
			error(`{method} needs UserIds, a list of from 1 to {MAX_USERS}`, 0)
		end
		local users = realm.experience.use("cloud/users")
		users.gateway.write(realm, `{method} of {table.concat(userIds, ", ")}`, function()
			for _, userId in userIds do
				apply(users.of(userId))
			end
		end)
	end

	function players.BanAsync(_, config: any)
		local seconds = if type(config) == "table" then config.Duration else nil
		if type(seconds) ~= "number" or (seconds <= 0 and seconds ~= PERMANENT) then
			error("BanAsync needs a Duration in seconds, or -1 for ever", 0)
		elseif type(config.DisplayReason) ~= "string" or type(config.PrivateReason) ~= "string" then
			error("BanAsync needs a DisplayReason and a PrivateReason", 0)
		end
		change("BanAsync", config, function(user)
			user.bannedUntil = if seconds == PERMANENT then math.huge else realm.experience.now() + seconds
			local client = Presence.clientOf(realm.experience, user.id)
			if client then
				client.server.tree.objectOf(client.player):Kick(config.DisplayReason)
			end
		end)
	end

	function players.UnbanAsync(_, config: any)
		change("UnbanAsync", config, function(user)
			user.bannedUntil = nil
		end)
	end

	-- No account here has restrictions.
	function chat.CanUserChatAsync(_, ...: any)
		for position, userId in { ... } do
			if Presence.clientIn(realm.server, Arguments.whole(userId, position)) == nil then
				error(`User {userId} is not in this server`, 0)
			end
		end
		realm.experience.travel(0)
		return true
	end
	chat.CanUsersChatAsync = chat.CanUserChatAsync

	return { Chat = { methods = chat }, Players = { methods = players }, TextChatService = { methods = chat } }
end
