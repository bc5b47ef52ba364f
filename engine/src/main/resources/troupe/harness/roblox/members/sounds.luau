--!strict
-- Sounds, which play in silence.

local Playback = require("@troupe/roblox/playback")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties = realm.tree, realm.properties
	local stored, store = properties.stored, properties.store
	local playback: Playback.Playback = realm.use("playback")
	local methods: Roblox.Methods, getters: Roblox.Getters, setters: Roblox.Setters = {}, {}, {}

	local function tell(sound: Node, event: string, ...: any)
		tree.broadcast(sound, event, stored(sound, "SoundId"), ...)
	end

	local function describe(sound: Node): Playback.Clip
		local loops = 0
		return {
			length = function()
				return tree.objectOf(sound).TimeLength
			end,
			speed = function()
				return math.max(stored(sound, "PlaybackSpeed"), 0)
			end,
			isLooped = function()
				return stored(sound, "Looped")
			end,
			ended = function()
				store(sound, "Playing", false)
				tell(sound, "Ended")
			end,
			looped = function()
				loops += 1
				tell(sound, "DidLoop", loops)
			end,
		}
	end

	local function headOf(sound: Node): Playback.Playhead
		return playback.of(sound, describe)
	end

	local function play(sound: Node, isPlaying: boolean, position: number?)
		headOf(sound).update(isPlaying, position)
		store(sound, "Playing", isPlaying)
	end

	function methods.Play(sound: Node)
		play(sound, true, stored(sound, "TimePosition"))
		tell(sound, "Played")
	end
	function methods.Stop(sound: Node)
		play(sound, false, 0)
		properties.of(sound).TimePosition = 0
		tell(sound, "Stopped")
	end
	function methods.Pause(sound: Node)
		play(sound, false)
		tell(sound, "Paused")
	end
	function methods.Resume(sound: Node)
		play(sound, true)
		tell(sound, "Resumed")
	end

	setters.Playing = play
	function setters.TimePosition(sound: Node, position: any)
		headOf(sound).update(nil, position)
		store(sound, "TimePosition", position)
	end
	for _, name in { "Looped", "PlaybackSpeed" } do
		setters[name] = function(sound: Node, value: any)
			store(sound, name, value)
			headOf(sound).update()
		end
	end

	function getters.TimePosition(sound: Node): any
		return headOf(sound).position()
	end
	function getters.IsPlaying(sound: Node): any
		return stored(sound, "Playing")
	end
	function getters.IsPaused(sound: Node): any
		return not stored(sound, "Playing")
	end
	function getters.IsLoaded(sound: Node): any
		return stored(sound, "SoundId") ~= ""
	end
	function getters.TimeLength(sound: Node): any
		return if getters.IsLoaded(sound) then playback.ASSET_SECONDS else 0
	end
	function getters.PlaybackLoudness(): any
		return 0
	end
	function getters.DidLoop(sound: Node): any
		local signal = tree.signal(sound, "DidLoop")
		headOf(sound).update()
		return signal.object
	end

	local function playLocalSound(_: Node, sound: any)
		if tree.nodes[sound] == nil or sound.ClassName ~= "Sound" then
			realm.datatypes.reject(sound, "Sound")
		end
	end

	return {
		Sound = { methods = methods, getters = getters, setters = setters },
		SoundService = { methods = { PlayLocalSound = playLocalSound } },
	}
end
