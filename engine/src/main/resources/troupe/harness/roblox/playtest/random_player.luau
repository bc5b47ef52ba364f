--!strict
-- A player who clicks, types, triggers, walks, buys, leaves and rejoins as the seed decides.

local Roblox = require("@troupe/roblox/types")

local LONGEST_PAUSE = 1.5
local LONGEST_ABSENCE = 3
local STROLL_STUDS = 40
local FURTHEST_STUDS = 300
local TEXTS = { "", "hello", "0", "-1", "42", "1.5", "1e309", "nan", " ", "ünï✓", "%s%", string.rep("x", 300) }
local KEYS = string.split("E F Q R G I M B C X Z One Two Three Space LeftShift Tab Return W A S D", " ")

-- Plays on from the client `first` until its thread is cancelled.
return function(experience: Roblox.Experience, first: any)
	local task, globals = experience.home.scheduler.task, experience.home.globals
	local world, userId = experience.use("world/handles").world, first.player.UserId
	local random, client = experience.random(`player {userId}`), first

	local function anyOf(choices: { any }): any
		return choices[random:NextInteger(1, math.max(#choices, 1))]
	end

	local function allUnder(root: any, className: string): { any }
		return root:QueryDescendants(className)
	end

	-- Most of a game's GUI is hidden at any time, and a player would not aim for that.
	local function anyShown(className: string): any
		local shown = {}
		for _, object in allUnder(client.gui, className) do
			local at = object
			while at:IsA("Folder") or (at:IsA("GuiObject") and at.Visible) do
				at = at.Parent
			end
			if at:IsA("LayerCollector") and at.Enabled then
				table.insert(shown, object)
			end
		end
		return anyOf(shown)
	end

	local function walkTo(position: any)
		if (position - client.player.Character:GetPivot().Position).Magnitude <= FURTHEST_STUDS then
			client:moveTo(position)
		end
	end

	local function approachAny(className: string): any
		local object = anyOf(allUnder(client.game.Workspace, className))
		local holder = object.Parent
		local position = if holder:IsA("Attachment") then holder.WorldPosition else holder:GetPivot().Position
		walkTo(position + globals.Vector3.new(0, 1, 4))
		return object
	end

	local function rejoin()
		if client.isConnected then
			client:leave()
		end
		task.wait(random:NextNumber(0, LONGEST_ABSENCE))
		-- A second server is where a quick rejoin finds data that the first has not saved yet.
		local servers = world:servers()
		local server = if #servers == 1 and random:NextNumber() < 0.5 then world:startServer() else anyOf(servers)
		client = server:join({ userId = userId })
	end

	local moves: { { weight: number, make: () -> ...any } } = {}
	local total = 0
	local function move(weight: number, make: () -> ...any)
		total += weight
		table.insert(moves, { weight = total, make = make })
	end
	move(30, function()
		client:click(anyShown("GuiButton"))
	end)
	move(8, function()
		client:type(anyShown("TextBox"), anyOf(TEXTS))
	end)
	move(10, function()
		client:trigger(approachAny("ProximityPrompt"))
	end)
	move(5, function()
		client:click(approachAny("ClickDetector"))
	end)
	move(6, function()
		walkTo(anyOf(allUnder(client.game.Workspace, "BasePart")).Position)
	end)
	move(6, function()
		local step = globals.Vector3.new(random:NextNumber(-1, 1), 0, random:NextNumber(-1, 1)) * STROLL_STUDS
		walkTo(client.player.Character:GetPivot().Position + step)
	end)
	move(12, function()
		client:press(anyOf(KEYS))
	end)
	move(5, function()
		client:equip(anyOf(allUnder(client.player.Backpack, "Tool")))
	end)
	move(10, function()
		client:useTool()
	end)
	move(2, function()
		client:unequip()
	end)
	move(2, function()
		client:chat(anyOf(TEXTS))
	end)
	move(1, function()
		client:reset()
	end)
	move(3, rejoin)

	local function choose(): () -> ...any
		local prompted = client.isConnected and world.purchases:prompted(userId)
		local roll = random:NextNumber(0, total)
		if prompted then
			return function()
				return if roll < total * 0.75 then client:purchase(prompted) else client:cancelPurchase()
			end
		end
		for _, candidate in moves do
			if client.isConnected and roll <= candidate.weight then
				return candidate.make
			end
		end
		return rejoin
	end

	while true do
		-- What a player could not do is no fault of the game. Its own errors are in threads of their own.
		pcall(choose())
		task.wait(random:NextNumber(0, LONGEST_PAUSE))
	end
end
