-- A player's coins, in their profile and on the leaderboard.

local Profiles = require(script.Parent.Profiles)

local Wallet = {}

function Wallet.show(player: Player, data: Profiles.Data)
	local stats, coins = Instance.new("Folder"), Instance.new("IntValue")
	coins.Name, coins.Value, coins.Parent = "Coins", data.coins, stats
	stats.Name, stats.Parent = "leaderstats", player
end

-- Returns false, and changes nothing, if the player cannot afford it or has no data yet.
function Wallet.add(player: Player, amount: number): boolean
	local data = Profiles.get(player)
	if data == nil or data.coins + amount < 0 then
		return false
	end
	data.coins += amount
	player.leaderstats.Coins.Value = data.coins
	return true
end

return Wallet
