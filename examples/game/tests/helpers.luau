local World = require("@troupe/world")

local Helpers = {}

-- Joins, and waits until the player's data has loaded and their GUI is there.
function Helpers.join(server, name: string, userId: number)
	local client = server:join({ name = name, userId = userId })
	World.eventually(function()
		assert(client.gui:FindFirstChild("Hud"), `{name}'s data has not loaded`)
	end, 60)
	return client
end

function Helpers.coinsOf(client): number
	return client.player.leaderstats.Coins.Value
end

-- As an exploiter would, with no GUI.
function Helpers.buy(client, item: any): string
	return client.game.ReplicatedStorage.Buy:InvokeServer(item)
end

return Helpers
