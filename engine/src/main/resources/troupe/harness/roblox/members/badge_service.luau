--!strict
-- BadgeService. Every id is an enabled badge of the experience.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Presence = require("@troupe/roblox/cloud/presence")
local Roblox = require("@troupe/roblox/types")

local MAX_BATCH = 10

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local users = realm.experience.use("cloud/users")
	local gateway = users.badgeGateway

	function methods.AwardBadgeAsync(_, user: any, badge: any)
		Arguments.requireServer(realm, "Badges can only be awarded by Roblox game servers")
		local userId, badgeId = Arguments.whole(user, 1), Arguments.whole(badge, 2)
		local isHere = Presence.clientIn(realm, userId) ~= nil
		return gateway.write(realm, `AwardBadge {badgeId} to user {userId}`, function()
			local isAwarded = isHere and not users.hasBadge(userId, badgeId)
			if isAwarded then
				gateway.controls:give(userId, badgeId)
			end
			return isAwarded
		end)
	end

	function methods.CheckUserBadgesAsync(_, user: any, badgeIds: any)
		local userId = Arguments.whole(user, 1)
		if type(badgeIds) ~= "table" or #badgeIds > MAX_BATCH then
			error(`CheckUserBadgesAsync takes a list of at most {MAX_BATCH} badge ids`, 0)
		end
		return gateway.read(realm, `the badges of user {userId}`, function()
			local held = {}
			for _, badgeId in badgeIds do
				held[#held + 1] = if users.hasBadge(userId, badgeId) then badgeId else nil
			end
			return held
		end)
	end

	function methods.UserHasBadgeAsync(node, user: any, badge: any)
		return #methods.CheckUserBadgesAsync(node, user, { Arguments.whole(badge, 2) }) == 1
	end

	function methods.GetBadgeInfoAsync(_, badge: any)
		local badgeId = Arguments.whole(badge, 1)
		return gateway.read(realm, `GetBadgeInfoAsync of {badgeId}`, function()
			return { Name = `Badge {badgeId}`, Description = "", IconImageId = 0, IsEnabled = true }
		end)
	end

	methods.AwardBadge, methods.UserHasBadge = methods.AwardBadgeAsync, methods.UserHasBadgeAsync
	return { BadgeService = { methods = methods } }
end
