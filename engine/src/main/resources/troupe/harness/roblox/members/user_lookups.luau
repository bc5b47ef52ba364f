--!strict
-- Asking Roblox about a user: names, thumbnails, friends, groups and policy.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

local FRIENDS_PER_PAGE = 50
local THUMBNAILS: { [string]: string } =
	{ AvatarBust = "AvatarBust", AvatarThumbnail = "Avatar", HeadShot = "AvatarHeadShot" }
local USUAL_POLICY: Roblox.Fields = {
	AreAdsAllowed = true,
	ArePaidRandomItemsRestricted = false,
	IsContentSharingAllowed = true,
	IsEligibleToPurchaseCommerceProduct = true,
	IsEligibleToPurchaseSubscription = true,
	IsEndlessContentAutoplayAllowed = true,
	IsEndlessContentLoadAllowed = true,
	IsPaidItemTradingAllowed = true,
	IsPhotoToAvatarAllowed = true,
	IsSubjectToChinaPolicies = false,
}

local function byId(one: any, other: any): boolean
	return one.Id < other.Id
end

local function cardOf(user: any): Roblox.Fields
	return { Id = user.id, Username = user.name, DisplayName = user.displayName or user.name, HasVerifiedBadge = false }
end

local function groupOf(user: any, id: number): Roblox.Fields
	local held = user.groups[id]
	return {
		Id = id,
		Name = held and held.name or `Group {id}`,
		Rank = if held then held.rank or 1 else 0,
		Role = if held then held.role or "Member" else "Guest",
		EmblemUrl = "",
		EmblemId = 0,
		IsPrimary = false,
		IsInClan = false,
	}
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local players: Roblox.Methods, player: Roblox.Methods, groups: Roblox.Methods = {}, {}, {}
	local userService: Roblox.Methods, policy: Roblox.Methods = {}, {}
	local social: Roblox.Methods, localization: Roblox.Methods = {}, {}

	-- Most specs that touch Players ask for none of this.
	local function users(): any
		return realm.experience.use("cloud/users")
	end

	local function about(given: any, method: string, answer: (user: any) -> ...any): ...any
		local id = Arguments.whole(given, 1)
		return users().gateway.read(realm, `{method} for user {id}`, function()
			return answer(
				if id > 0 or users().known[id] then users().of(id) else error(`{method} failed: Unknown user`, 0)
			)
		end)
	end

	function players.GetNameFromUserIdAsync(_, id: any)
		return about(id, "GetNameFromUserIdAsync", function(user)
			return user.name
		end)
	end

	function players.GetUserIdFromNameAsync(_, given: any)
		local name = string.lower(Arguments.text(given, 1))
		return users().gateway.read(realm, `GetUserIdFromNameAsync of {given}`, function()
			for id, user in users().known do
				if string.lower(user.name) == name then
					return id
				end
			end
			error("Players:GetUserIdFromNameAsync() failed: Unknown user", 0)
		end)
	end

	function players.GetUserThumbnailAsync(_, id: any, kind: any, size: any)
		local item = realm.enums.itemOf("ThumbnailType", kind) or error("Unable to cast value to ThumbnailType", 0)
		local side = realm.enums.itemOf("ThumbnailSize", size) or error("Unable to cast value to ThumbnailSize", 0)
		local width, height = string.match(side.Name, "(%d+)x(%d+)")
		return about(id, "GetUserThumbnailAsync", function(user)
			return `rbxthumb://type={THUMBNAILS[item.Name]}&id={user.id}&w={width}&h={height}`, true
		end)
	end

	function players.GetFriendsAsync(_, id: any)
		return Answers.listPages(realm, "FriendPages", FRIENDS_PER_PAGE, function()
			return about(id, "GetFriendsAsync", function(user)
				local friends = {}
				for otherId, other in users().known do
					friends[#friends + 1] = if users().areFriends(user.id, otherId) then cardOf(other) else nil :: any
				end
				table.sort(friends, byId)
				return friends
			end)
		end)
	end

	function player.IsFriendsWithAsync(node, other: any)
		local otherId = Arguments.whole(other, 1)
		return about(node.object.UserId, "IsFriendsWith", function(user)
			return users().areFriends(user.id, otherId)
		end)
	end

	local function membership(userId: any, group: any, method: string): Roblox.Fields
		local groupId = Arguments.whole(group, 1)
		return about(userId, method, function(user)
			return groupOf(user, groupId)
		end)
	end

	function player.GetRankInGroupAsync(node, group: any)
		return membership(node.object.UserId, group, "GetRankInGroup").Rank
	end

	function player.GetRoleInGroupAsync(node, group: any)
		return membership(node.object.UserId, group, "GetRoleInGroup").Role
	end

	function player.IsInGroupAsync(node, group: any)
		return membership(node.object.UserId, group, "IsInGroup").Rank > 0
	end

	for _, old in { "GetRankInGroup", "GetRoleInGroup", "IsFriendsWith", "IsInGroup" } do
		player[old] = player[`{old}Async`]
	end

	function groups.GetGroupsAsync(_, id: any)
		return about(id, "GetGroupsAsync", function(user)
			local found = {}
			for groupId in user.groups do
				table.insert(found, groupOf(user, groupId))
			end
			table.sort(found, byId)
			return found
		end)
	end

	function groups.GetRolesInGroupAsync(_, id: any, group: any)
		local held = membership(id, group, "GetRolesInGroupAsync")
		local role = { Id = held.Rank, Name = held.Role, Rank = held.Rank }
		return { IsMember = held.Rank > 0, Roles = if held.Rank > 0 then { role } else {} }
	end

	function groups.GetGroupInfoAsync(_, group: any)
		local id = Arguments.whole(group, 1)
		return users().gateway.read(realm, `GetGroupInfoAsync of {id}`, function()
			local roles = { { Name = "Member", Rank = 1 }, { Name = "Owner", Rank = 255 } }
			return { Id = id, Name = `Group {id}`, Description = "", EmblemUrl = "", Roles = roles }
		end)
	end

	function userService.GetUserInfosByUserIdsAsync(_, ids: any)
		return users().gateway.read(realm, "GetUserInfosByUserIdsAsync", function()
			local cards = {}
			for _, id in Arguments.present(ids, 1) do
				cards[#cards + 1] = if id > 0 then cardOf(users().of(id)) else nil :: any
			end
			return cards
		end)
	end

	function policy.GetPolicyInfoForPlayerAsync(_, given: any)
		return about(Arguments.userOf(realm, given), "GetPolicyInfoForPlayerAsync", function(user)
			local info = table.clone(USUAL_POLICY)
			info.AllowedExternalLinkReferences = {}
			for name, value in user.policy do
				info[name] = value
			end
			return info
		end)
	end

	function localization.GetCountryRegionForPlayerAsync(_, given: any)
		return about(Arguments.userOf(realm, given), "GetCountryRegionForPlayerAsync", function(user)
			return user.country
		end)
	end

	function social.CanSendGameInviteAsync(_, given: any)
		return about(Arguments.userOf(realm, given), "CanSendGameInviteAsync", function()
			return true
		end)
	end

	function social.PromptGameInvite(_, given: any)
		realm.experience.record(
			"service",
			`{realm.name}: user {Arguments.userOf(realm, given)} is prompted to invite friends`
		)
	end

	return {
		GroupService = { methods = groups },
		LocalizationService = { methods = localization },
		Player = { methods = player },
		Players = { methods = players },
		PolicyService = { methods = policy },
		SocialService = { methods = social },
		UserService = { methods = userService },
	}
end
