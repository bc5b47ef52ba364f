--!strict
-- AnalyticsService.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

-- The parameters that follow the player.
local PARAMETERS: { [string]: string } = {
	LogCustomEvent = "eventName value customFields",
	LogEconomyEvent = "flowType currencyType amount endingBalance transactionType itemSku customFields",
	LogFunnelStepEvent = "funnelName funnelSessionId step stepName customFields",
	LogOnboardingFunnelStepEvent = "step stepName customFields",
	LogProgressionCompleteEvent = "progressionPathName level levelName customFields",
	LogProgressionEvent = "progressionPathName status level levelName customFields",
	LogProgressionFailEvent = "progressionPathName level levelName customFields",
	LogProgressionStartEvent = "progressionPathName level levelName customFields",
}

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	for method, parameters in PARAMETERS do
		methods[method] = function(_, player: any, ...: any)
			Arguments.requireServer(realm, `AnalyticsService: {method} can only be called from the server`)
			Arguments.present((...), 2)
			local event: Roblox.Fields = { method = method, userId = Arguments.userOf(realm, player) }
			for index, name in string.split(parameters, " ") do
				event[name] = select(index, ...)
			end
			realm.experience.use("cloud/analytics").log(realm, event)
		end
	end
	return { AnalyticsService = { methods = methods } }
end
