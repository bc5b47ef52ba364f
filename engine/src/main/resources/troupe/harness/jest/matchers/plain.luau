--!strict
-- The matchers of values.

local Claims = require("@troupe/jest/claims")
local Equal = require("@troupe/equal")
local Equality = require("@troupe/jest/equality")
local Values = require("@troupe/jest/values")

local need = Claims.need

local matchers: { [string]: Claims.Matcher } = {}

local function compare(received: any, verb: string, expected: any, rules: Equal.Rules): (boolean, Claims.Claim)
	return Equal.mismatch(received, expected, rules) == nil, Claims.comparing(received, verb, expected, rules)
end

function matchers.toBe(_, received, expected)
	return Values.is(received, expected), Claims.comparing(received, "be", expected, Equality.LOOSE)
end

function matchers.toEqual(_, received, expected)
	return compare(received, "equal", expected, Equality.LOOSE)
end

function matchers.toStrictEqual(_, received, expected)
	return compare(received, "equal, with the same metatables,", expected, Equality.STRICT)
end

function matchers.toMatchObject(_, received, expected)
	need(type(received) == "table", "a table", received)
	need(type(expected) == "table", "a table to compare with", expected)
	return compare(received, "match", expected, Equality.SUBSET)
end

function matchers.toMatchInstance(context, received, expected)
	need(context.typeof(received) == "Instance", "an Instance", received)
	need(type(expected) == "table", "a table of properties and children", expected)
	return compare(received, "match", expected, Equality.INSTANCE)
end

local function predicate(names: { string }, words: string, holds: (any) -> boolean)
	local function matcher(_: Claims.Context, received: any, extra: any)
		need(extra == nil, "no argument", extra)
		return holds(received), Claims.that(received, words)
	end
	for _, name in names do
		matchers[name] = matcher
	end
end

predicate({ "toBeNil", "toBeNull", "toBeUndefined" }, "be nil", function(value)
	return value == nil
end)
predicate({ "toBeDefined" }, "be defined", function(value)
	return value ~= nil
end)
predicate({ "toBeNan", "toBeNaN" }, "be NaN", function(value)
	return type(value) == "number" and value ~= value
end)
predicate({ "toBeTruthy" }, "be truthy", function(value)
	return not not value
end)
predicate({ "toBeFalsy" }, "be falsy", function(value)
	return not value
end)

local function needNumbers(received: any, expected: any)
	need(type(received) == "number", "a number", received)
	need(type(expected) == "number", "a number to compare with", expected)
end

function matchers.toBeGreaterThan(_, received, expected)
	needNumbers(received, expected)
	return received > expected, Claims.that(received, `be greater than {expected}`)
end

function matchers.toBeGreaterThanOrEqual(_, received, expected)
	needNumbers(received, expected)
	return received >= expected, Claims.that(received, `be at least {expected}`)
end

function matchers.toBeLessThan(_, received, expected)
	needNumbers(received, expected)
	return received < expected, Claims.that(received, `be less than {expected}`)
end

function matchers.toBeLessThanOrEqual(_, received, expected)
	needNumbers(received, expected)
	return received <= expected, Claims.that(received, `be at most {expected}`)
end

function matchers.toBeCloseTo(_, received, expected, digits)
	needNumbers(received, expected)
	local verb = `be, to {digits or 2} digits, close to`
	return Values.isClose(received, expected, digits), Claims.about(received, verb, expected)
end

function matchers.toBeInstanceOf(_, received, class)
	need(type(class) == "table", "a class table", class)
	return Values.isInstanceOf(received, class), Claims.about(received, "be an instance of", class)
end

local function itemsOf(received: any): { any }
	need(received ~= nil, "a list or a string", received)
	if type(received) == "string" then
		return string.split(received, "")
	elseif Values.classOf(received) == "set" then
		return received._array
	elseif Values.classOf(received) == "map" then
		return received:entries()
	end
	return if Values.isArray(received) then received else {}
end

function matchers.toContain(_, received, item)
	local claim = Claims.about(received, "contain", item)
	if type(received) == "string" then
		need(type(item) == "string", "a string to look for in a string", item)
		return string.find(received, item, 1, true) ~= nil, claim
	end
	local items = itemsOf(received)
	return item ~= nil and table.find(items, item) ~= nil, claim
end

function matchers.toContainEqual(_, received, item)
	return Equality.holdsEqual(itemsOf(received), item), Claims.about(received, "contain an item equal to", item)
end

function matchers.toHaveLength(_, received, expected)
	local length = type(received) == "table" and Values.read(received, "length")
	if type(length) ~= "number" then
		need(type(received) == "string" or Values.isArray(received), "a list, a string or a length field", received)
		length = #received
	end
	need(type(expected) == "number" and expected >= 0 and expected % 1 == 0, "a whole number", expected)
	return length == expected, Claims.about(received, "have length", expected, length)
end

-- "a.b[2]" is { "a", "b", 2 }.
local function keysOf(path: string): { any }
	local keys: { any } = {}
	for _, part in string.split(path, ".") do
		if part == "" then
			table.insert(keys, "")
		end
		for bracket, key in string.gmatch(part, "(%[?)([^%[%]]+)") do
			table.insert(keys, bracket == "[" and tonumber(key) or key)
		end
	end
	return keys
end

function matchers.toHaveProperty(_, received, path, expected)
	need(received ~= nil, "a value", received)
	need(type(path) == "string" or (type(path) == "table" and #path > 0), "a path or a list of keys", path)
	local value = received
	for _, key in if type(path) == "string" then keysOf(path) else path do
		value = Values.read(value, key)
	end
	local pass = if expected == nil then value ~= nil else Equality.equals(value, expected)
	return pass,
		function()
			if expected == nil or value == nil then
				return Claims.that(received, `have the property {Claims.show(path)}`)()
			end
			local words = Claims.comparing(value, "equal", expected, Equality.LOOSE)()
			words.subject = `the property {Claims.show(path)}`
			return words
		end
end

function matchers.toMatch(_, received, pattern)
	need(type(received) == "string", "a string", received)
	need(type(pattern) == "string" or Values.isRegExp(pattern), "a Lua pattern or a RegExp", pattern)
	return Values.matches(received, pattern), Claims.about(received, "match the pattern", tostring(pattern))
end

return matchers
