--!strict
-- TeleportService, its options, and what a Player knows of how it came.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Presence = require("@troupe/roblox/cloud/presence")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_PARTY = 50

local function unlessEmpty(text: string): string?
	return if text == "" then nil else text
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local service: Roblox.Methods, options: Roblox.Methods, player: Roblox.Methods = {}, {}, {}

	local function teleports(): any
		return realm.experience.use("cloud/teleports")
	end

	local function encode(data: any): string?
		return if data == nil
			then nil
			else Storable.encode(realm, data) or error(
				`Teleport data cannot hold this {Storable.kindOf(realm, data)}`,
				0
			)
	end

	local function tripTo(placeId: any, json: string?, jobId: string?, accessCode: string?): Roblox.Fields
		local trip = {
			placeId = Arguments.whole(placeId, 1),
			json = json,
			jobId = jobId,
			accessCode = accessCode,
			isFromClient = realm.isClient,
		}
		if trip.placeId <= 0 then
			error(`Cannot teleport to invalid place id {trip.placeId}`, 0)
		end
		local function optionsIn(hearer: Roblox.Realm): Roblox.Object
			local facts = { ServerInstanceId = jobId, ReservedServerAccessCode = accessCode }
			return Answers.new(hearer, "TeleportOptions", facts, { json = json })
		end
		(trip :: any).options = optionsIn
		return trip
	end

	local function usersOf(players: any): { number }
		if type(players) ~= "table" or #players == 0 or #players > MAX_PARTY then
			error(`Invalid list of players for teleport: it must have from 1 to {MAX_PARTY}.`, 0)
		end
		local userIds = {}
		for index, each in players do
			userIds[index] = Arguments.userOf(realm, each)
		end
		return userIds
	end

	local function send(userIds: { number }, trip: Roblox.Fields)
		trip.members = if #userIds > 1 then userIds else nil
		for _, userId in userIds do
			local client = Presence.clientIn(realm.server, userId)
			if client and (client == realm or not realm.isClient) then
				teleports().send(client, trip)
			end
		end
	end

	-- A client may leave out the player.
	local function sendOne(given: any, trip: Roblox.Fields)
		send(usersOf({ given or realm.tree.objectOf(realm.localPlayer) }), trip)
	end

	function service.TeleportAsync(_, placeId: any, players: any, given: any)
		Arguments.requireServer(realm, "TeleportAsync can only be called from the server")
		local node = if given == nil
			then realm.tree.new("TeleportOptions", "")
			else Arguments.instance(realm, given, "TeleportOptions")
		local chosen, json, userIds = realm.tree.objectOf(node), Answers.stateOf(node).json, usersOf(players)
		local jobId, code = unlessEmpty(chosen.ServerInstanceId), unlessEmpty(chosen.ReservedServerAccessCode)
		if (jobId and code) or (chosen.ShouldReserveServer and (jobId or code)) then
			error(
				"Incompatible Parameters: choose one of ServerInstanceId, ReservedServerAccessCode and ShouldReserveServer.",
				0
			)
		end
		local place = tripTo(placeId).placeId
		teleports().gateway.read(realm, `TeleportAsync to place {place}`, function() end)
		code = if chosen.ShouldReserveServer then teleports().reserve(place) else code
		send(userIds, tripTo(place, json, jobId, code))
		local result = { ReservedServerAccessCode = code or "", PrivateServerId = teleports().privateIdOf(code or "") }
		return if given then Answers.new(realm, "TeleportAsyncResult", result) else nil
	end

	function service.Teleport(_, placeId: any, given: any, data: any)
		sendOne(given, tripTo(placeId, encode(data)))
	end

	function service.TeleportToPlaceInstance(_, placeId: any, jobId: any, given: any, _: any, data: any)
		sendOne(given, tripTo(placeId, encode(data), Arguments.text(jobId, 2)))
	end

	function service.TeleportToPrivateServer(_, placeId: any, code: any, players: any, _: any, data: any)
		Arguments.requireServer(realm, "TeleportToPrivateServer can only be called from the server")
		send(usersOf(players), tripTo(placeId, encode(data), nil, Arguments.text(code, 2)))
	end

	function service.TeleportPartyAsync(node, placeId: any, players: any, data: any)
		local chosen = Answers.new(realm, "TeleportOptions", nil, { json = encode(data) })
		service.TeleportAsync(node, placeId, players, chosen)
		return ""
	end

	function service.ReserveServerAsync(_, given: any)
		Arguments.requireServer(realm, "ReserveServer can only be called from the server")
		local placeId = tripTo(given).placeId
		return teleports().gateway.write(realm, `ReserveServer in place {placeId}`, function()
			return teleports().reserve(placeId)
		end)
	end
	service.ReserveServer = service.ReserveServerAsync

	function service.GetPlayerPlaceInstanceAsync(_, given: any)
		local userId = Arguments.whole(given, 1)
		return teleports().gateway.read(realm, `the server of user {userId}`, function()
			local server = (Presence.clientOf(realm.experience, userId) or error(
				"The user is not in this experience",
				0
			)).server
			return server == realm, "", server.game.PlaceId, server.game.JobId
		end)
	end

	function service.GetLocalPlayerTeleportData()
		local arrival = realm.isClient and teleports().arrivals[Presence.userOf(realm)]
		return if arrival then Storable.decode(realm, arrival.trip.json) else nil
	end

	local function settings(): Roblox.Fields
		local all, userId = teleports().settings, if realm.isClient then Presence.userOf(realm) else 0
		all[userId] = all[userId] or {}
		return all[userId]
	end

	function service.GetTeleportSetting(_, name: any)
		return Storable.decode(realm, settings()[Arguments.text(name, 1)])
	end

	function service.SetTeleportSetting(_, name: any, value: any)
		settings()[Arguments.text(name, 1)] = encode(value)
	end

	-- Nothing is drawn during a teleport, so no loading screen travels.
	function service.SetTeleportGui() end
	function service.GetArrivingTeleportGui()
		return nil
	end

	function options.SetTeleportData(node, data: any)
		Answers.stateOf(node).json = encode(data)
	end

	function options.GetTeleportData(node)
		return Storable.decode(realm, Answers.stateOf(node).json)
	end

	function player.GetJoinData(node)
		local arrival = teleports().arrivals[node.object.UserId]
		if arrival == nil or arrival.trip.isFromClient then
			return {}
		end
		return {
			SourceGameId = arrival.gameId,
			SourcePlaceId = arrival.placeId,
			Members = arrival.trip.members and table.clone(arrival.trip.members),
			TeleportData = if realm.isClient then nil else Storable.decode(realm, arrival.trip.json),
		}
	end

	local unset = { ReservedServerAccessCode = "", ServerInstanceId = "", ShouldReserveServer = false }
	return {
		Player = { methods = player },
		TeleportOptions = { methods = options, getters = Answers.defaults(realm, unset) },
		TeleportService = { methods = service },
	}
end
