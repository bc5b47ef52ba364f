-- What a swing does to those in reach.

local Players = game:GetService("Players")

local Catalog = require(game:GetService("ReplicatedStorage").Shared.Catalog)
local Wallet = require(script.Parent.Wallet)

local REACH_STUDS = 8

local Combat = {}

function Combat.swing(character: Model, damage: number)
	local attacker = Players:GetPlayerFromCharacter(character)
	for _, victim in Players:GetPlayers() do
		local body = victim.Character
		local humanoid = body and body:FindFirstChildOfClass("Humanoid")
		if attacker and victim ~= attacker and body and humanoid and humanoid.Health > 0 then
			if (body:GetPivot().Position - character:GetPivot().Position).Magnitude <= REACH_STUDS then
				humanoid:TakeDamage(damage)
				if humanoid.Health <= 0 then
					Wallet.add(attacker, Catalog.BOUNTY)
				end
			end
		end
	end
end

return Combat
