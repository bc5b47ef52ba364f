--!strict
-- AudioPlayers, which play in silence, and the listener that would hear them.

local Playback = require("@troupe/roblox/playback")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, stored, store = realm.tree, realm.properties.stored, realm.properties.store
	local playback: Playback.Playback = realm.use("playback")
	local methods: Roblox.Methods, getters: Roblox.Getters, setters: Roblox.Setters = {}, {}, {}

	local function describe(player: Node): Playback.Clip
		return {
			length = function()
				return tree.objectOf(player).TimeLength
			end,
			speed = function()
				return math.max(stored(player, "PlaybackSpeed"), 0)
			end,
			isLooped = function()
				return stored(player, "Looping")
			end,
			ended = function()
				store(player, "IsPlaying", false)
				tree.broadcast(player, "Ended")
			end,
			-- The playhead wakes to loop only for a Sound's event.
			looped = function() end,
		}
	end

	local function play(player: Node, isPlaying: boolean)
		playback.of(player, describe).update(isPlaying)
		store(player, "IsPlaying", isPlaying)
	end

	function methods.Play(player: Node)
		play(player, true)
	end
	function methods.Stop(player: Node)
		play(player, false)
	end
	function getters.IsReady(player: Node): any
		return stored(player, "Asset") ~= "" or stored(player, "AssetId") ~= ""
	end
	function getters.TimeLength(player: Node): any
		return if getters.IsReady(player) then playback.ASSET_SECONDS else 0
	end
	function getters.TimePosition(player: Node): any
		return playback.of(player, describe).position()
	end
	function setters.TimePosition(player: Node, position: any)
		playback.of(player, describe).update(nil, position)
	end

	local service: Roblox.Methods, listener: { any } = {}, {}
	function service.SetListener(_: Node, kind: any, source: any)
		listener =
			{ realm.enums.itemOf("ListenerType", kind) or realm.datatypes.reject(kind, "Enum.ListenerType"), source }
	end
	function service.GetListener()
		return listener[1] or realm.globals.Enum.ListenerType.Camera, listener[2]
	end

	return {
		AudioPlayer = { methods = methods, getters = getters, setters = setters },
		SoundService = { methods = service },
	}
end
