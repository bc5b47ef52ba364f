--!strict
-- Deep comparison, which also says where two values first differ.

-- The keys that lead to the difference, innermost first, and what each side holds there.
export type Mismatch = { keys: { any }, received: any, expected: any }

-- Small values are compared without the cost of watching for cycles.
local TABLES_BEFORE_TRACKING = 64

type Walk = { tables: number, seen: { [any]: { [any]: boolean } }? }

local function isRevisit(walk: Walk, received: any, expected: any): boolean
	walk.tables += 1
	if walk.tables <= TABLES_BEFORE_TRACKING then
		return false
	end
	local seen = walk.seen or {}
	walk.seen, seen[received] = seen, seen[received] or {}
	local before = seen[received][expected]
	seen[received][expected] = true
	return before == true
end

local function compare(received: any, expected: any, walk: Walk): Mismatch?
	if received == expected or (received ~= received and expected ~= expected and type(received) == type(expected)) then
		return nil
	elseif type(received) ~= "table" or type(expected) ~= "table" then
		return { keys = {}, received = received, expected = expected }
	elseif isRevisit(walk, received, expected) then
		return nil
	end
	for key, value in next, received do
		local mismatch = compare(value, expected[key], walk)
		if mismatch then
			table.insert(mismatch.keys, key)
			return mismatch
		end
	end
	for key, value in next, expected do
		-- A key that the value only inherits counts, and has to match like any other.
		local mismatch = rawget(received, key) == nil and compare(received[key], value, walk)
		if mismatch then
			table.insert(mismatch.keys, key)
			return mismatch
		end
	end
	return nil
end

local Equal = {}

function Equal.mismatch(received: any, expected: any): Mismatch?
	return compare(received, expected, { tables = 0 })
end

return Equal
