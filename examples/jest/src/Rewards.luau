--!strict

local Rewards = {}

function Rewards.grant(player: string, coins: number)
	error(`paying {player} {coins} coins needs a live server`)
end

return Rewards
