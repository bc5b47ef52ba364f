--!strict
-- Counts the calls that `dev.troupe.source.syntax.Probes` puts in a module for coverage.

local info = debug.info

local MAX_HITS = 2 ^ 31 - 1

type Counter = { hits: { [number]: number }, count: (probe: number, value: any) -> any }

local counters: { [string]: Counter } = {}

local function newCounter(): Counter
	local hits: { [number]: number } = {}
	-- A false value counts for the next probe, which is the `else` of a condition.
	local function count(probe: number, value: any): any
		local taken = if value then probe else probe + 1
		hits[taken] = (hits[taken] or 0) + 1
		return value
	end
	return { hits = hits, count = count }
end

local Probes = {}

Probes.GLOBAL = "__troupe_probes"

-- The counting function of the module that calls this.
function Probes.ofCaller()
	local id = info(2, "s")
	counters[id] = counters[id] or newCounter()
	return counters[id].count
end

-- Each probe of a module that was reached, then how often, since this was last asked.
function Probes.take(id: string): { number }
	local numbers = {}
	local counter = counters[id]
	if counter then
		for probe, hits in counter.hits do
			table.insert(numbers, probe)
			table.insert(numbers, math.min(hits, MAX_HITS))
		end
		table.clear(counter.hits)
	end
	return numbers
end

return Probes
