--!strict
-- Animation tracks, which keep time and move nothing.

local Playback = require("@troupe/roblox/playback")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local FADE_SECONDS = 0.1

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties = realm.tree, realm.properties
	local stored, store = properties.stored, properties.store
	local playback: Playback.Playback = realm.use("playback")
	local methods: Roblox.Methods, getters: Roblox.Getters, setters: Roblox.Setters = {}, {}, {}
	local animators: Roblox.Methods, owners: Roblox.Methods = {}, {}

	local function playingOn(animator: any): { Node }
		animator.tracks = animator.tracks or {}
		return animator.tracks
	end

	local function finish(track: Node, fade: number?)
		local playing = playingOn((track :: any).animator)
		table.remove(playing, table.find(playing, track))
		store(track, "IsPlaying", false)
		tree.fire(track, "Stopped")
		realm.use("upkeep").after(fade or FADE_SECONDS, function()
			if not stored(track, "IsPlaying") then
				tree.fire(track, "Ended")
			end
		end)
	end

	local function describe(track: Node): Playback.Clip
		return {
			length = function()
				return tree.objectOf(track).Length
			end,
			speed = function()
				return stored(track, "Speed")
			end,
			isLooped = function()
				return stored(track, "Looped")
			end,
			ended = function()
				finish(track)
			end,
			looped = function()
				tree.fire(track, "DidLoop")
			end,
		}
	end

	local function headOf(track: Node): Playback.Playhead
		return playback.of(track, describe)
	end

	function methods.AdjustWeight(track: Node, weight: number?)
		store(track, "WeightTarget", weight or 1)
	end
	function methods.AdjustSpeed(track: Node, speed: number?)
		store(track, "Speed", speed or 1)
		headOf(track).update()
	end
	function methods.Play(track: Node, _: number?, weight: number?, speed: number?)
		local animator: Node = (track :: any).animator
		if not headOf(track).isPlaying then
			table.insert(playingOn(animator), track)
		end
		methods.AdjustWeight(track, weight)
		store(track, "Speed", speed or 1)
		headOf(track).update(true, 0)
		store(track, "IsPlaying", true)
		tree.fire(animator, "AnimationPlayed", tree.objectOf(track))
		if animator.parent then
			tree.fire(animator.parent, "AnimationPlayed", tree.objectOf(track))
		end
	end
	function methods.Stop(track: Node, fade: number?)
		if headOf(track).isPlaying then
			headOf(track).update(false, 0)
			finish(track, fade)
		end
	end
	function methods.GetMarkerReachedSignal(track: Node, name: string)
		return tree.signal(track, `#{name}`, name).object
	end

	function setters.Looped(track: Node, isLooped: any)
		store(track, "Looped", isLooped)
		headOf(track).update()
	end
	function setters.TimePosition(track: Node, position: any)
		headOf(track).update(nil, position)
	end
	function getters.TimePosition(track: Node): any
		return headOf(track).position()
	end
	function getters.Length(): any
		return playback.ASSET_SECONDS
	end
	function getters.WeightCurrent(track: Node): any
		return if stored(track, "IsPlaying") then stored(track, "WeightTarget") else 0
	end
	function getters.DidLoop(track: Node): any
		local signal = tree.signal(track, "DidLoop")
		headOf(track).update()
		return signal.object
	end

	function animators.LoadAnimation(animator: Node, animation: any)
		if tree.nodes[animation] == nil or not animation:IsA("Animation") then
			error("LoadAnimation requires an Animation object", 0)
		elseif not tree.isUnder(animator, tree.root) then
			error("Cannot load the AnimationClipProvider Service: the Animator must be in the game", 0)
		end
		local track = tree.new("AnimationTrack", animation.Name)
		local held = properties.of(track)
		held.Animation, held.Priority = animation, realm.globals.Enum.AnimationPriority.Core
		held.IsPlaying, held.Looped, held.Speed, held.WeightTarget = false, false, 1, 1
		(track :: any).animator = animator
		return tree.objectOf(track)
	end
	function animators.GetPlayingAnimationTracks(animator: Node)
		return tree.objectsOf(playingOn(animator))
	end

	-- A Humanoid or an AnimationController hands these on to its Animator.
	for name, method in animators do
		owners[name] = function(owner: Node, ...: any)
			local animator = owner.object:FindFirstChildOfClass("Animator")
				or realm.globals.Instance.new("Animator", owner.object)
			return method(tree.nodes[animator], ...)
		end
	end

	return {
		AnimationController = { methods = owners },
		AnimationTrack = { methods = methods, getters = getters, setters = setters },
		Animator = { methods = animators },
		Humanoid = { methods = owners },
	}
end
