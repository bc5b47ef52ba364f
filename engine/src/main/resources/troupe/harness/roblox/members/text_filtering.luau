--!strict
-- Filtering what players write, through TextService or Chat.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local text: Roblox.Methods, result: Roblox.Methods, chat: Roblox.Methods = {}, {}, {}

	local function filter(given: any): string
		return realm.experience.use("cloud/text_filter").filter(realm, Arguments.text(given, 1))
	end

	function text.FilterStringAsync(_, given: any, userId: any)
		Arguments.requireServer(realm, "TextService:FilterStringAsync() can only be called from the server")
		Arguments.whole(userId, 2)
		return Answers.new(realm, "TextFilterResult", nil, { text = filter(given) })
	end

	function result.GetNonChatStringForBroadcastAsync(node)
		realm.experience.travel(0)
		return Answers.stateOf(node).text
	end
	result.GetChatForUserAsync = result.GetNonChatStringForBroadcastAsync
	result.GetNonChatStringForUserAsync = result.GetNonChatStringForBroadcastAsync

	function chat.FilterStringForBroadcast(_, given: any, player: any)
		Arguments.userOf(realm, player)
		return filter(given)
	end
	chat.FilterStringAsync = chat.FilterStringForBroadcast

	return { Chat = { methods = chat }, TextFilterResult = { methods = result }, TextService = { methods = text } }
end
