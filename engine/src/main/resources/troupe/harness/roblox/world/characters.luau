--!strict
-- Spawns a server's characters, with the Backpack and the GUI that come with each, and respawns them after a death.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

export type Characters = { load: (player: Node) -> (), remove: (player: Node) -> () }

-- From a character's feet to the centre of its root part.
local ROOT_HEIGHT = 3
local REGENERATION_PER_SECOND = 0.01

-- What the engine's own Health script does.
local function regenerate(script: Node)
	local humanoid = (script.parent :: Node).object:FindFirstChildOfClass("Humanoid")
	while humanoid do
		while humanoid.Health < humanoid.MaxHealth and humanoid.Health > 0 do
			local seconds = script.realm.scheduler.task.wait(1)
			if humanoid.Health > 0 then
				humanoid.Health += seconds * REGENERATION_PER_SECOND * humanoid.MaxHealth
			end
		end
		humanoid.HealthChanged:Wait()
	end
end

local function resetsOnSpawn(gui: any): boolean
	return not gui:IsA("LayerCollector") or gui.ResetOnSpawn
end

-- The server cannot see the GUIs that a client has made.
local function resetClientGuis(client: Roblox.Realm)
	local playerGui = client.tree.objectOf(client.localPlayer):FindFirstChildOfClass("PlayerGui")
	for _, gui in playerGui and playerGui:GetChildren() or {} do
		if client.nodes[gui].source == nil and gui:IsA("LayerCollector") and gui.ResetOnSpawn then
			gui:Destroy()
		end
	end
end

return function(server: Roblox.Realm): Characters
	local tree, properties, task = server.tree, server.properties, server.scheduler.task
	local game, globals = server.game, server.globals
	local players, starterPlayer = game:GetService("Players"), game:GetService("StarterPlayer")
	local characters = ({} :: any) :: Characters
	local hasSpawned: { [Node]: boolean } = setmetatable({}, { __mode = "k" }) :: any

	local function cloneChildren(from: any, into: any, isWanted: ((any) -> boolean)?)
		for _, child in if from then from:GetChildren() else {} do
			local clone = if isWanted == nil or isWanted(child) then child:Clone() else nil
			if clone then
				clone.Parent = into
			end
		end
	end

	local function build(player: any): any
		local custom = starterPlayer:FindFirstChild("StarterCharacter")
		local character = (custom or tree.objectOf(server.use("world/rig"))):Clone()
		character.Name, character.Archivable = player.Name, false
		local humanoid, wanted =
			character:FindFirstChildOfClass("Humanoid"), starterPlayer:FindFirstChild("StarterHumanoid")
		if wanted or humanoid == nil then
			local _ = humanoid and humanoid:Destroy()
			humanoid = if wanted then wanted:Clone() else globals.Instance.new("Humanoid")
			humanoid.Name, humanoid.Parent = "Humanoid", character
		elseif custom == nil then
			humanoid.WalkSpeed, humanoid.UseJumpPower =
				starterPlayer.CharacterWalkSpeed, starterPlayer.CharacterUseJumpPower
			humanoid.JumpPower, humanoid.JumpHeight =
				starterPlayer.CharacterJumpPower, starterPlayer.CharacterJumpHeight
		end
		humanoid.DisplayName = player.DisplayName
		if humanoid:FindFirstChildOfClass("Animator") == nil then
			globals.Instance.new("Animator", humanoid)
		end
		local scripts = starterPlayer:FindFirstChildOfClass("StarterCharacterScripts")
		if scripts and scripts:FindFirstChild("Animate") and character:FindFirstChild("Animate") then
			character.Animate:Destroy()
		end
		cloneChildren(scripts, character)
		if character:FindFirstChild("Health") == nil then
			tree.new("Script", "Health", tree.nodes[character]).behaviour = regenerate
		end
		return character
	end

	local function chooseSpawn(player: any): any
		local function isOpen(place: any): boolean
			return place.Enabled and (place.Neutral or (not player.Neutral and place.TeamColor == player.TeamColor))
		end
		local chosen = player.RespawnLocation
		if chosen and chosen:IsDescendantOf(server.workspace) and isOpen(chosen) then
			return chosen
		end
		local open = {}
		for _, node in tree.descendants(tree.service("Workspace")) do
			if node.className == "SpawnLocation" and isOpen(tree.objectOf(node)) then
				table.insert(open, node.object)
			end
		end
		return open[server.experience.random("spawns"):NextInteger(1, math.max(#open, 1))]
	end

	local function place(player: any, character: any)
		local spawn, root = chooseSpawn(player), character:FindFirstChild("HumanoidRootPart")
		if root then
			local ground = if spawn
				then spawn.CFrame * globals.CFrame.new(0, spawn.Size.Y / 2, 0)
				else globals.CFrame.identity
			character:PivotTo(
				(ground + vector.create(0, ROOT_HEIGHT, 0)) * root.CFrame:Inverse() * character:GetPivot()
			)
		end
		if spawn and spawn.Duration > 0 then
			game:GetService("Debris"):AddItem(globals.Instance.new("ForceField", character), spawn.Duration)
		end
	end

	local function refillBackpack(player: any)
		local old, backpack = player:FindFirstChildOfClass("Backpack"), globals.Instance.new("Backpack")
		local _ = old and old:Destroy()
		backpack.Parent = player
		cloneChildren(game:GetService("StarterPack"), backpack)
		cloneChildren(player:FindFirstChildOfClass("StarterGear"), backpack)
	end

	local function resetGuis(node: Node)
		local playerGui = node.object:FindFirstChildOfClass("PlayerGui")
		local client: Roblox.Realm? = server.use("world/roster").clientOf(node)
		if hasSpawned[node] and client then
			(client.link :: Roblox.Link).toClient(resetClientGuis, client)
			for _, gui in playerGui:GetChildren() do
				local _ = resetsOnSpawn(gui) and gui:Destroy()
			end
		end
		cloneChildren(game:GetService("StarterGui"), playerGui, if hasSpawned[node] then resetsOnSpawn else nil)
		hasSpawned[node] = true
	end

	local function respawnAfterDeath(node: Node, character: any)
		character:FindFirstChildOfClass("Humanoid").Died:Once(function()
			task.wait(players.RespawnTime)
			if node.parent and node.object.Character == character and players.CharacterAutoLoads then
				characters.load(node)
			end
		end)
	end

	function characters.remove(node)
		local character = tree.nodes[properties.stored(node, "Character")]
		if character then
			tree.broadcast(node, "CharacterRemoving", character.object)
			properties.store(node, "Character", nil)
			if not character.isDestroyed then
				server.hierarchy.move(character, nil)
			end
		end
	end

	function characters.load(node)
		local player = tree.objectOf(node)
		characters.remove(node)
		refillBackpack(player)
		local character = build(player)
		-- The script that asked for this character may stop before it dies.
		server.start(respawnAfterDeath, node, character)
		properties.store(node, "Character", character)
		tree.fire(node, "CharacterAdded", character)
		if player.Character ~= character or tree.nodes[character].isDestroyed then
			return
		end
		tree.fire(node, "CharacterAppearanceLoaded", character)
		place(player, character)
		character.Parent = character.Parent or server.workspace
		-- A client hears of a character only once it has it.
		tree.tellClients(node, "CharacterAdded", character)
		tree.tellClients(node, "CharacterAppearanceLoaded", character)
		resetGuis(node)
		server.experience.record("player", `{node.name} spawns`)
	end

	return characters
end
