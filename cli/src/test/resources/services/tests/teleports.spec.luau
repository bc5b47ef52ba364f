--# selene: allow(undefined_variable)
local World = require("@troupe/world")
local lest = require("@lest")
local it, expect = lest.it, lest.expect

local function teleport(server, clients, placeId, options)
	local players = {}
	for index, client in clients do
		players[index] = client.player
	end
	return server.game:GetService("TeleportService"):TeleportAsync(placeId, players, options)
end

it("takes a party and its data to a reserved server", function()
	local world = World.new()
	local lobby = world:startServer()
	local ann, bob = lobby:join({ name = "Ann", userId = 1 }), lobby:join({ name = "Bob", userId = 2 })
	local options = Instance.new("TeleportOptions")
	options.ShouldReserveServer = true
	options:SetTeleportData({ mode = "duel" })
	world.teleports:setPlace(77, {})
	local result = teleport(lobby, { ann, bob }, 77, options)
	local there = world.teleports:arrival(ann)
	local arena = world:servers()[2].game
	expect({ arena.PlaceId, arena.PrivateServerId, #arena.Players:GetPlayers() }).toEqual({
		77,
		result.PrivateServerId,
		2,
	})
	expect(there.player:GetJoinData().Members).toEqual({ 1, 2 })
	expect(there.player:GetJoinData().TeleportData).toEqual({ mode = "duel" })
	expect(there.game:GetService("TeleportService"):GetLocalPlayerTeleportData()).toEqual({ mode = "duel" })
	expect(lobby.game.Players:GetPlayers()).toEqual({})
end)

it("goes to another server of the same place, or out of the world", function()
	local world = World.new()
	local one, two = world:startServer(), world:startServer()
	local ann = one:join()
	teleport(one, { ann }, one.game.PlaceId)
	ann = world.teleports:arrival(ann)
	expect(ann.player.Parent).toBe(two.game.Players)
	teleport(two, { ann }, 99)
	world:settle()
	expect({ ann.isConnected, #world:servers(), world.teleports:sent()[2].placeId }).toEqual({ false, 2, 99 })
end)

it("leaves the player in place when a teleport is rejected", function()
	local world, results = World.new(), {}
	local server = world:startServer()
	local ann = server:join()
	server.game:GetService("TeleportService").TeleportInitFailed:Connect(function(_, result)
		table.insert(results, result.Name)
	end)
	world.teleports:rejectNext(1, Enum.TeleportResult.Flooded)
	teleport(server, { ann }, 5)
	local options = Instance.new("TeleportOptions")
	options.ServerInstanceId = "gone"
	teleport(server, { ann }, 5, options)
	world:settle()
	expect({ results, ann.isConnected }).toEqual({ { "Flooded", "GameEnded" }, true })
end)
