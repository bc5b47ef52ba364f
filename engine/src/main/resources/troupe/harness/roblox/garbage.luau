--!strict
-- The engine collects garbage between frames, and tests of weak tables allocate and wait for that.
-- Here Instances fill the heap too, so Luau by itself would start a collection much later.

local LEAST_GROWTH_KB = 4096
-- Waiting for the heap to grow by a share keeps the cost in step with what was allocated.
local GROWTH_SHARE = 0.25
-- A spec that waits for hours must not collect in every second of them.
local MAX_AWAITED = 100

local Garbage = {}

local liveKb, awaitedCount = 0, 0

-- `isAwaited` says that the spec may be waiting for a collection without allocating.
function Garbage.collectIfDue(isAwaited: boolean?)
	local usedKb = gcinfo()
	liveKb = math.min(liveKb, usedKb)
	awaitedCount = if isAwaited then awaitedCount + 1 else 0
	local isWanted = isAwaited and awaitedCount <= MAX_AWAITED
	if isWanted or usedKb - liveKb > math.max(LEAST_GROWTH_KB, liveKb * GROWTH_SHARE) then
		-- Lune refuses.
		pcall(collectgarbage, "collect")
		liveKb = gcinfo()
	end
end

return Garbage
