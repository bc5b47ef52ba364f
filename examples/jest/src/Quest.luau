--!strict
--# selene: allow(undefined_variable)
-- A quest pays out if enough is collected before its time is up.

local Rewards = require(script.Parent.Rewards)

local COINS_PER_ITEM = 10

export type Quest = { player: string, needed: number, collected: number, state: "open" | "done" | "expired" }

local Quest = {}

function Quest.start(player: string, needed: number, seconds: number): Quest
	assert(needed > 0, "a quest needs at least one item")
	local quest: Quest = { player = player, needed = needed, collected = 0, state = "open" }
	task.delay(seconds, function()
		if quest.state == "open" then
			quest.state = "expired"
		end
	end)
	return quest
end

function Quest.collect(quest: Quest, count: number)
	if quest.state ~= "open" then
		return
	end
	quest.collected += count
	if quest.collected >= quest.needed then
		quest.state = "done"
		Rewards.grant(quest.player, quest.needed * COINS_PER_ITEM)
	end
end

return Quest
