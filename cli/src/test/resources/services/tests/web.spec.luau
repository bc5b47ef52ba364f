--# selene: allow(undefined_variable)
local World = require("@troupe/world")
local lest = require("@lest")
local it, expect = lest.it, lest.expect

it("answers HTTP from the last route that fits, in the spec's own game too", function()
	local routes, http = World.current().http, game:GetService("HttpService")
	routes:route("scores.invalid/*", { StatusCode = 404 })
	routes:route("https://scores.invalid/top-ten", function(request)
		return { got = request.Body }
	end)
	expect(http:PostAsync("https://scores.invalid/top-ten", "hi")).toBe('{"got":"hi"}')
	expect(http:RequestAsync({ Url = "https://scores.invalid/other" }).Success).toBe(false)
	expect(function()
		http:GetAsync("https://scores.invalid/other")
	end).toThrow("HTTP 404 (Not Found)")
	expect(routes:requests()[1].Headers).toEqual({ ["Content-Type"] = "application/json" })
end)

it("knows names, friends, groups and policy", function()
	local world = World.new()
	local server = world:startServer()
	local players = server.game.Players
	world.users:set(2, { name = "Bob", friends = { 1 } })
	local policy = { ArePaidRandomItemsRestricted = true }
	local ann = server:join({ name = "Ann", userId = 1, groups = { [5] = { rank = 200 } }, policy = policy }).player
	expect({ players:GetNameFromUserIdAsync(1), players:GetUserIdFromNameAsync("bob") }).toEqual({ "Ann", 2 })
	expect(players:GetFriendsAsync(1):GetCurrentPage()[1].Username).toBe("Bob")
	expect({ ann:IsFriendsWith(3), ann:GetRankInGroup(5), ann:GetRoleInGroup(6) }).toEqual({ false, 200, "Guest" })
	expect(server.game:GetService("GroupService"):GetGroupsAsync(1)[1].Id).toBe(5)
	local info = server.game:GetService("PolicyService"):GetPolicyInfoForPlayerAsync(ann)
	expect({ info.ArePaidRandomItemsRestricted, info.AreAdsAllowed }).toEqual({ true, true })
	expect((players:GetUserThumbnailAsync(1, "HeadShot", "Size48x48"))).toBe(
		"rbxthumb://type=AvatarHeadShot&id=1&w=48&h=48"
	)
end)

it("filters blocked words and keeps analytics", function()
	local world = World.new()
	local server = world:startServer()
	local ann = server:join({ userId = 1 })
	world.textFilter:block("darn")
	local result = server.game:GetService("TextService"):FilterStringAsync("Darn it, darn", 1)
	expect(result:GetNonChatStringForBroadcastAsync()).toBe("#### it, ####")
	server.game:GetService("AnalyticsService"):LogCustomEvent(ann.player, "Won", 3)
	expect(world.analytics:events()).toEqual({ { method = "LogCustomEvent", userId = 1, eventName = "Won", value = 3 } })
end)
