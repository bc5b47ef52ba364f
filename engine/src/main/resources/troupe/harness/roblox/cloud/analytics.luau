--!strict
-- What has been logged with AnalyticsService: `world.analytics`.

local Roblox = require("@troupe/roblox/types")

local REMEMBERED = 1000

return function(experience: Roblox.Experience): Roblox.Fields
	local events: { Roblox.Fields } = {}
	local controls = {}

	local function log(realm: Roblox.Realm, event: Roblox.Fields)
		experience.record("service", `{realm.name}: {event.method} for user {event.userId}`)
		table.insert(events, event)
		if #events > REMEMBERED then
			table.remove(events, 1)
		end
	end

	function controls.events(): { Roblox.Fields }
		return table.clone(events)
	end

	return { log = log, world = { analytics = controls } }
end
