-- Gives each player a reward once a day.

local Catalog = require(game:GetService("ReplicatedStorage").Shared.Catalog)
local Profiles = require(script.Parent.Profiles)
local Wallet = require(script.Parent.Wallet)

local DAY_SECONDS = 24 * 60 * 60

workspace.Chest.Open.Triggered:Connect(function(player: Player)
	local data, today = Profiles.get(player), os.time() // DAY_SECONDS
	if data and data.lastRewardDay < today then
		data.lastRewardDay = today
		Wallet.add(player, Catalog.DAILY_REWARD)
	end
end)
