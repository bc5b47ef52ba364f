--!strict
-- A server's players: joining, with a client each, and leaving.

local Characters = require("@troupe/roblox/world/characters")
local Realms = require("@troupe/roblox/world/realms")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type Realm = Roblox.Realm

export type Roster = {
	-- It returns at once. The client's scripts start when the server's first message arrives. The client is a new
	-- realm, unless it is to be `home`.
	join: (options: Roblox.JoinOptions, home: Realm?) -> Realm,
	leave: (client: Realm) -> (),
	clientOf: (player: Node) -> Realm?,
}

local MAX_PLAYERS = 200
local ACCOUNT_AGE_DAYS = 365

-- By a Player's property, the property of StarterPlayer that it starts as.
local STARTS_AS: { [string]: string } = {
	AutoJumpEnabled = "AutoJumpEnabled",
	CameraMaxZoomDistance = "CameraMaxZoomDistance",
	CameraMinZoomDistance = "CameraMinZoomDistance",
	CameraMode = "CameraMode",
	CanLoadCharacterAppearance = "LoadCharacterAppearance",
	DevCameraOcclusionMode = "DevCameraOcclusionMode",
	DevComputerCameraMode = "DevComputerCameraMovementMode",
	DevComputerMovementMode = "DevComputerMovementMode",
	DevEnableMouseLock = "EnableMouseLockOption",
	DevTouchCameraMode = "DevTouchCameraMovementMode",
	DevTouchMovementMode = "DevTouchMovementMode",
	HealthDisplayDistance = "HealthDisplayDistance",
	NameDisplayDistance = "NameDisplayDistance",
}

return function(server: Realm): Roster
	local tree, experience = server.tree, server.experience
	local roster = ({} :: any) :: Roster
	local players = tree.service("Players")

	local function characters(): Characters.Characters
		return server.use("world/characters")
	end

	local function isTaken(key: string, value: any): boolean
		for _, client in server.clients do
			if (client.player :: Node).object[key] == value then
				return true
			end
		end
		return false
	end

	local function newPlayer(options: Roblox.JoinOptions): Node
		if #server.clients >= MAX_PLAYERS then
			error(`{server.name} is full: it holds {MAX_PLAYERS} players at most`, 0)
		end
		local userId = options.userId
		while userId == nil or (options.userId == nil and isTaken("UserId", userId)) do
			experience.lastUserId += 1
			userId = experience.lastUserId
		end
		local name = options.name or `Player{userId}`
		if isTaken("UserId", userId) or isTaken("Name", name) then
			error(`{name} cannot join {server.name}, where a player already has that name or the userId {userId}`, 0)
		end
		local player = tree.new("Player", name)
		local held = server.properties.of(player)
		held.UserId, held.CharacterAppearanceId, held.DisplayName = userId, userId, options.displayName or name
		held.AccountAge, held.LocaleId, held.FollowUserId = ACCOUNT_AGE_DAYS, "en-us", 0
		held.MembershipType, held.HasVerifiedBadge = server.globals.Enum.MembershipType.None, false
		held.Neutral, held.TeamColor, held.GameplayPaused = true, server.globals.BrickColor.new("White"), false
		held.userId = userId
		for property, starter in STARTS_AS do
			held[property] = server.properties.stored(tree.service("StarterPlayer"), starter)
		end
		tree.new("PlayerGui", "PlayerGui", player)
		tree.new("StarterGear", "StarterGear", player)
		return player
	end

	local function assignTeam(player: any)
		local smallest = nil
		for _, team in if tree.findService("Teams") then server.game.Teams:GetTeams() else {} do
			if team.AutoAssignable and (smallest == nil or #team:GetPlayers() < #smallest:GetPlayers()) then
				smallest = team
			end
		end
		if smallest then
			player.Team = smallest
		end
	end

	-- The scripts of ReplicatedFirst start before the game has loaded.
	local function startClient(client: Realm, options: Roblox.JoinOptions)
		local runner, first = client.use("world/script_runner"), tree.service("ReplicatedFirst")
		local early, rest = {}, {}
		for _, source in if experience.runsScripts then server.use("world/script_runner").clientScripts() else {} do
			table.insert(if tree.isUnder(source, first) then early else rest, client.counterpart(source))
		end
		runner.start(early)
		client.scheduler.task.defer(function()
			client.isLoaded = true
			client.tree.fire(client.tree.root, "Loaded")
			local own = client.tree.new("PlayerScripts", "PlayerScripts", client.localPlayer)
			local starter = client.game:GetService("StarterPlayer"):FindFirstChildOfClass("StarterPlayerScripts")
			client.use("world/player_scripts").addDefaults(own, client.nodes[starter])
			runner.start(client.tree.known(client.localPlayer :: Node, rest))
			for _, child in starter:GetChildren() do
				local clone = child:Clone()
				if clone then
					clone.Parent = client.tree.objectOf(own)
				end
			end
			client.scheduler.task.defer(experience.tell, "joined", client, options)
		end)
	end

	local function spawnFirst(player: Node)
		if player.parent and tree.objectOf(players).CharacterAutoLoads and player.object.Character == nil then
			characters().load(player)
		end
	end

	function roster.join(options, home)
		local player = newPlayer(options)
		experience.record("player", `{player.name} joins {server.name}`)
		experience.tell("joining", server, player, options)
		assignTeam(tree.objectOf(player))
		local client = Realms.newClient(server, player, home)
		local link = client.link :: Roblox.Link
		server.hierarchy.move(player, players)
		-- The client has its own Player from the start, and so hears no PlayerAdded for it.
		client.use("world/replication").advanceTo(math.huge)
		client.localPlayer = client.counterpart(player)
		experience.tell("starting", client)
		link.toClient(startClient, client, options)
		experience.later(0, server.start, spawnFirst, player)
		local log = server.use("world/journal")
		log.origin = client
		tree.broadcast(players, "PlayerAdded", player.object)
		return client
	end

	function roster.leave(client)
		if client.isStopped then
			return
		end
		local player = client.player :: Node
		experience.record("player", `{player.name} leaves {server.name}`)
		Realms.stop(client)
		experience.tell("leaving", server, player)
		local reason = server.enums.itemOf("PlayerExitReason", if client.kickMessage then "CreatorKick" else "Unknown")
		tree.broadcast(players, "PlayerRemoving", player.object, reason)
		characters().remove(player)
		if not player.isDestroyed then
			server.hierarchy.move(player, nil)
		end
	end

	function roster.clientOf(player)
		for _, client in server.clients do
			if client.player == player then
				return client
			end
		end
		return nil
	end

	return roster
end
