--!strict
-- The limit on how fast a server takes a client's remote events. Reliable ones over it wait, and unreliable ones are lost.

local Roblox = require("@troupe/roblox/types")

export type Throttle = {
	-- Calls `receive` in the server now, or else when the calls before it have had their turn.
	reliably: (receive: Roblox.Fn, ...any) -> (),
	admitsUnreliable: () -> boolean,
}

local PER_SECOND = 500
local FRAMES_PER_SECOND = 60
local MAX_WAITING = 100_000

return function(client: Roblox.Realm): Throttle
	local frame = client.scheduler.frame

	-- Gives a function that says whether one more event is allowed now, and counts it if so.
	local function allowance(): () -> boolean
		local left, since = PER_SECOND, frame()
		return function()
			left, since = math.min(PER_SECOND, left + (frame() - since) * PER_SECOND / FRAMES_PER_SECOND), frame()
			local isAllowed = left >= 1
			left -= if isAllowed then 1 else 0
			return isAllowed
		end
	end

	local admitsReliable = allowance()
	local waiting: { [number]: any }, first, last = {}, 1, 0

	local function drain()
		while first <= last and not client.isStopped and admitsReliable() do
			local call = waiting[first]
			waiting[first], first = nil, first + 1
			client.server.start(table.unpack(call, 1, call.n))
		end
		if first <= last and not client.isStopped then
			client.experience.later(0, drain)
		end
	end

	local function reliably(receive: Roblox.Fn, ...: any)
		if first > last and admitsReliable() then
			receive(...)
			return
		elseif last - first >= MAX_WAITING then
			error(
				`a remote is flooded: {client.name} is {MAX_WAITING} events ahead of the {PER_SECOND} a second allowed`,
				0
			)
		elseif first > last then
			client.experience.later(0, drain)
		end
		last += 1
		waiting[last] = table.pack(receive, ...)
	end

	return { reliably = reliably, admitsUnreliable = allowance() }
end
