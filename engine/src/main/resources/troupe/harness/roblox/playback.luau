--!strict
-- The playhead of a sound or an animation. It wakes only to end, or to tell a listener that it has looped.

local Roblox = require("@troupe/roblox/types")
local Upkeep = require("@troupe/roblox/upkeep")

type Node = Roblox.Node

export type Clip = {
	-- These three are read again by each `update`.
	length: () -> number,
	speed: () -> number,
	isLooped: () -> boolean,
	ended: () -> (),
	looped: () -> (),
}

export type Playhead = {
	isPlaying: boolean,
	position: () -> number,
	-- Starts or stops it, perhaps at another position. With no arguments, it takes in a change to the clip.
	update: (isPlaying: boolean?, position: number?) -> (),
}

-- `of` gives a node's playhead, and makes it of what `describe` gives if there is none.
export type Playback = { ASSET_SECONDS: number, of: (node: Node, describe: (Node) -> Clip) -> Playhead }

return function(realm: Roblox.Realm): Playback
	local upkeep: Upkeep.Upkeep, clock = realm.use("upkeep"), realm.scheduler.clock

	local function new(node: Node, clip: Clip): Playhead
		local head = { isPlaying = false } :: Playhead
		local start, since, speed, length, isLooped = 0, 0, 0, 0, false
		local timer: thread? = nil

		function head.position()
			local position = start + (clock() - since) * speed
			return if isLooped and length > 0
				then position % length
				else math.clamp(position, 0, math.max(length, start))
		end

		local function arrive()
			timer = nil
			if node.isDestroyed then
				return
			elseif isLooped then
				head.update(true, if speed > 0 then 0 else length)
				clip.looped()
			else
				head.update(false, 0)
				clip.ended()
			end
		end

		function head.update(isPlaying, position)
			start, since = math.max(position or head.position(), 0), clock()
			head.isPlaying = if isPlaying == nil then head.isPlaying else isPlaying
			speed, length, isLooped = if head.isPlaying then clip.speed() else 0, clip.length(), clip.isLooped()
			upkeep.cancel(timer)
			local isHeard = not isLooped or (node.signals and node.signals.DidLoop)
			local left = if speed > 0 then length - start elseif start > 0 then start else length
			timer = if speed ~= 0 and length > 0 and isHeard then upkeep.after(left / math.abs(speed), arrive) else nil
		end

		return head
	end

	local function of(node: Node, describe: (Node) -> Clip): Playhead
		local held = node :: any
		held.playhead = held.playhead or new(node, describe(node))
		return held.playhead
	end

	-- No asset is loaded here, so each is taken to last this long.
	return { ASSET_SECONDS = 1, of = of }
end
