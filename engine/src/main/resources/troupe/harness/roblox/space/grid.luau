--!strict
-- Finds the things whose upright boxes meet a given one, without looking at those that are far away.

-- `serial` orders what a search finds, so that it is the same on every run.
export type Entry<T> = { item: T, low: vector, high: vector, serial: number }

export type Grid<T> = {
	put: (item: T, low: vector, high: vector) -> (),
	remove: (item: T) -> (),
	search: (low: vector, high: vector) -> { Entry<T> },
}

-- The side of a square of ground, in studs. What covers more squares than this is looked at by every search.
local CELL = 32
local MAX_CELLS = 64

local function cellsOf(low: vector, high: vector): (vector, vector, number)
	local first, last = vector.floor(low / CELL), vector.floor(high / CELL)
	-- So far out that adding one changes nothing, or not a number at all.
	if not (vector.magnitude(first) + vector.magnitude(last) < 2 ^ 22) then
		return first, last, math.huge
	end
	return first, last, (last.x - first.x + 1) * (last.z - first.z + 1)
end

local function isOlder<T>(a: Entry<T>, b: Entry<T>): boolean
	return a.serial < b.serial
end

local Grid = {}

function Grid.new<T>(): Grid<T>
	type Cell = { [T]: Entry<T>? }
	local all: Cell, large: Cell, cells: { [vector]: Cell? } = {}, {}, {}
	local count, serial = 0, 0

	local function file(entry: Entry<T>, value: Entry<T>?)
		local first, last, area = cellsOf(entry.low, entry.high)
		if area > MAX_CELLS then
			large[entry.item] = value
			return
		end
		for x = first.x, last.x do
			for z = first.z, last.z do
				local key = vector.create(x, 0, z)
				local cell: Cell = cells[key] or {}
				cell[entry.item] = value
				cells[key] = if next(cell) then cell else nil
			end
		end
	end

	local function put(item: T, low: vector, high: vector)
		local old = all[item]
		if old == nil then
			count, serial = count + 1, serial + 1
			local entry = { item = item, low = low, high = high, serial = serial }
			all[item] = entry
			file(entry, entry)
		elseif old.low // CELL == low // CELL and old.high // CELL == high // CELL then
			old.low, old.high = low, high
		else
			file(old, nil)
			old.low, old.high = low, high
			file(old, old)
		end
	end

	local function remove(item: T)
		local entry = all[item]
		if entry then
			file(entry, nil)
			all[item], count = nil, count - 1
		end
	end

	local function search(low: vector, high: vector): { Entry<T> }
		local found, seen = {}, {}
		local function look(cell: Cell?)
			if cell == nil then
				return
			end
			for item, entry: any in cell do
				local shared = vector.min(entry.high, high) - vector.max(entry.low, low)
				if shared.x >= 0 and shared.y >= 0 and shared.z >= 0 and not seen[item] then
					seen[item] = true
					table.insert(found, entry)
				end
			end
		end
		local first, last, area = cellsOf(low, high)
		if area > count then
			look(all)
		else
			look(large)
			for x = first.x, last.x do
				for z = first.z, last.z do
					look(cells[vector.create(x, 0, z)])
				end
			end
		end
		table.sort(found, isOlder)
		return found
	end

	return { put = put, remove = remove, search = search }
end

return Grid
