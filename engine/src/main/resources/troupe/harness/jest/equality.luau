--!strict
-- Jest's ways to be equal, as rules for the shared comparison.

local Equal = require("@troupe/equal")
local Values = require("@troupe/jest/values")

type Tester = (a: any, b: any) -> boolean?

local Equality = {}

local function holdsEqual(list: { any }, wanted: any): boolean
	for _, item in list do
		if Equality.equals(item, wanted) then
			return true
		end
	end
	return false
end

local function judge(a: any, b: any): boolean?
	if type(a) ~= "table" and type(b) ~= "table" then
		return Values.is(a, b)
	end
	local aDecides = Values.isAsymmetric(a)
	if aDecides ~= Values.isAsymmetric(b) then
		return not not (if aDecides then a:asymmetricMatch(b) else b:asymmetricMatch(a))
	end
	local class = Values.classOf(a)
	if class == nil or class == "map" or class ~= Values.classOf(b) then
		return nil
	elseif class == "set" then
		for _, item in a._array do
			if not b:has(item) and not holdsEqual(b._array, item) then
				return false
			end
		end
		return a.size == b.size
	end
	return if class == "error" then a.message == b.message else tostring(a) == tostring(b)
end

-- A mock is a table, but has only its identity to compare.
local function judgeMocks(a: any, b: any): boolean?
	return if Values.isMock(a) and Values.isMock(b) then a == b else judge(a, b)
end

local function prototypeOf(value: any): any
	local meta = getmetatable(value)
	return if type(meta) == "table" then Values.read(meta, "__index") or meta else meta
end

local function judgeStrictly(a: any, b: any): boolean?
	local areTables = type(a) == "table" and type(b) == "table"
	if areTables and prototypeOf(a) ~= prototypeOf(b) and not (Values.isAsymmetric(a) or Values.isAsymmetric(b)) then
		return false
	end
	return judgeMocks(a, b)
end

-- A list has to match whole; any other table names the keys that matter.
local function isPattern(expected: any): boolean
	return type(expected) == "table"
		and (next(expected) == nil or not Values.isArray(expected))
		and Values.classOf(expected) == nil
end

Equality.LOOSE = { judge = judgeMocks } :: Equal.Rules
Equality.STRICT = { judge = judgeStrictly } :: Equal.Rules

Equality.SUBSET = {
	judge = judgeMocks,
	readerFor = function(received, expected)
		return if isPattern(expected) and (type(received) == "table" or next(expected) == nil) then Values.read else nil
	end,
} :: Equal.Rules

-- Reads an Instance's properties and children.
Equality.INSTANCE = {
	judge = judgeMocks,
	readerFor = function(received, expected)
		return if isPattern(expected) and type(received) == "userdata" then Values.read else nil
	end,
} :: Equal.Rules

-- `testers` are asked first about each pair of values, as in a custom matcher's `self.equals`.
function Equality.equals(a: any, b: any, testers: { Tester }?): boolean
	local rules = Equality.LOOSE
	if testers then
		rules = {
			judge = function(left, right)
				if Values.isAsymmetric(left) or Values.isAsymmetric(right) then
					return judgeMocks(left, right)
				end
				for _, tester in testers do
					local verdict = tester(left, right)
					if verdict ~= nil then
						return verdict
					end
				end
				return judgeMocks(left, right)
			end,
		}
	end
	return Equal.mismatch(a, b, rules) == nil
end

Equality.holdsEqual = holdsEqual

return Equality
