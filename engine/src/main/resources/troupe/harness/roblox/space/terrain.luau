--!strict
-- Terrain, as the solids that scripts have filled with a material or with air. Where two overlap, the later one counts.

local Contact = require("@troupe/roblox/space/contact")
local Grid = require("@troupe/roblox/space/grid")
local Roblox = require("@troupe/roblox/types")
local Shapes = require("@troupe/roblox/space/shapes")

-- `material` is the name of an Enum.Material.
export type Fill = { shape: Shapes.Shape, material: string }

export type Terrain = {
	fill: (shape: Shapes.Shape, material: string) -> (),
	clear: () -> (),
	isEmpty: () -> boolean,
	-- Those whose upright boxes meet this one, oldest first.
	within: (low: vector, high: vector) -> { Fill },
	materialAt: (point: vector, fills: { Fill }) -> string,
	-- Where a ray along a unit direction first enters the ground, and what that is made of.
	ray: (origin: vector, direction: vector, range: number, ignoresWater: boolean?) -> (Contact.Hit?, string),
}

-- The stretch of a ray that lies in a fill, and a place where the ray crosses the surface of one.
type Span = { from: number, to: number, material: string }
type Crossing = { distance: number, normal: vector }

-- A ray is followed in stretches of this length, since the box around a long slanting one holds most of a map.
local STRIDE = 64
local ROUNDING = 1e-2
local NO_FILLS: { Fill } = table.freeze({})

local function contains(fill: Fill, point: vector): boolean
	return vector.magnitude(Shapes.closest(fill.shape, point) - point) < ROUNDING
end

local function materialAt(point: vector, fills: { Fill }): string
	for index = #fills, 1, -1 do
		if contains(fills[index], point) then
			return fills[index].material
		end
	end
	return "Air"
end

local function materialAlong(distance: number, spans: { Span }): string
	for index = #spans, 1, -1 do
		if spans[index].from <= distance and distance <= spans[index].to then
			return spans[index].material
		end
	end
	return "Air"
end

local function cross(fills: { Fill }, origin: vector, direction: vector, range: number): ({ Span }, { Crossing })
	local spans, crossings = {}, {}
	for _, fill in fills do
		local entry, normal = Shapes.ray(fill.shape, origin, direction)
		if (entry and entry <= range) or (entry == nil and contains(fill, origin)) then
			local back, backNormal = Shapes.ray(fill.shape, origin + direction * range, -direction)
			local span = { from = entry or 0, to = if back then range - back else math.huge, material = fill.material }
			table.insert(spans, span)
			table.insert(crossings, { distance = span.from, normal = normal })
			if back then
				table.insert(crossings, { distance = span.to, normal = vector.zero - backNormal })
			end
		end
	end
	table.sort(crossings, function(one, other)
		return one.distance < other.distance
	end)
	return spans, crossings
end

return function(realm: Roblox.Realm): Terrain
	local grid: Grid.Grid<Fill>? = nil
	-- A client's own fills lie over its server's.
	local below: Terrain? = if realm.isClient then realm.server.use("space/terrain") else nil
	local terrain = { materialAt = materialAt } :: Terrain

	function terrain.fill(shape, material)
		local own: Grid.Grid<Fill> = grid or Grid.new()
		grid = own
		own.put({ shape = shape, material = material }, Shapes.bounds(shape))
	end

	function terrain.clear()
		grid, below = nil, nil
	end

	function terrain.within(low, high)
		local fills = if below then below.within(low, high) else NO_FILLS
		if grid then
			fills = table.clone(fills)
			for _, entry in grid.search(low, high) do
				table.insert(fills, entry.item)
			end
		end
		return fills
	end

	local function probe(
		origin: vector,
		direction: vector,
		range: number,
		ignoresWater: boolean?
	): (Contact.Hit?, string)
		local far = origin + direction * range
		local fills = terrain.within(vector.min(origin, far), vector.max(origin, far))
		if #fills == 0 then
			return nil, "Air"
		end
		local spans, crossings = cross(fills, origin, direction, range)
		local before = materialAt(origin, fills)
		for _, crossing in crossings do
			local distance, after = crossing.distance, materialAlong(crossing.distance + ROUNDING, spans)
			local isOpen = before == "Air" or (before == "Water" and after ~= "Water")
			if isOpen and after ~= "Air" and not (after == "Water" and ignoresWater) then
				return { distance = distance, position = origin + direction * distance, normal = crossing.normal },
					after
			end
			before = after
		end
		return nil, "Air"
	end

	function terrain.isEmpty()
		return grid == nil and (below == nil or below.isEmpty())
	end

	function terrain.ray(origin, direction, range, ignoresWater)
		if terrain.isEmpty() then
			return nil, "Air"
		end
		for start = 0, range, STRIDE do
			-- Each stretch overlaps the next, so that none begins on a surface that the last did not reach.
			local hit, material =
				probe(origin + direction * start, direction, math.min(STRIDE + 1, range - start), ignoresWater)
			if hit then
				hit.distance += start
				return hit, material
			end
		end
		return nil, "Air"
	end

	return terrain
end
