--!strict
-- The matchers of errors, and of snapshots, which may be of errors.

local Claims = require("@troupe/jest/claims")
local Equal = require("@troupe/equal")
local Equality = require("@troupe/jest/equality")
local Values = require("@troupe/jest/values")

local need, show = Claims.need, Claims.show

local matchers: { [string]: Claims.Matcher } = {}

-- Whether `received` throws, and what. What a promise gave counts as thrown only if it is an Error.
local function outcomeOf(context: Claims.Context, received: any): (boolean, any)
	if context.promise ~= "" and not Values.isCallable(received) then
		return Values.classOf(received) == "error", received
	end
	need(Values.isCallable(received), "a function", received)
	local ok, thrown = pcall(received)
	return not ok, thrown
end

local function messageOf(thrown: any): any
	if type(thrown) == "string" then
		return string.match(thrown, "%S:%d+:%s(.*)") or thrown
	end
	local message = Values.read(thrown, "message")
	if message or type(thrown) ~= "table" then
		return message or tostring(thrown)
	end
	return require("@troupe/jest/pretty").brief(thrown)
end

local function accepts(expected: any, thrown: any): boolean
	local message = messageOf(thrown)
	if type(expected) == "string" then
		return type(message) == "string" and string.find(message, expected, 1, true) ~= nil
	elseif Values.isAsymmetric(expected) then
		-- Jest hands over a bare error as an Error object.
		local isObject = type(thrown) == "table" and Values.read(thrown, "message")
		return expected:asymmetricMatch(if isObject then thrown else { name = "Error", message = message })
	elseif Values.isRegExp(expected) then
		return Values.matches(message, expected)
	elseif Values.read(expected, "message") then
		return expected.message == message
	end
	-- Jest makes a bare error into an instance of LuauPolyfill's Error.
	return if Values.read(thrown, "message")
		then Values.isInstanceOf(thrown, expected)
		else tostring(expected) == "Error"
end

function matchers.toThrow(context, received, expected)
	local kind = type(expected)
	need(kind == "nil" or kind == "string" or kind == "table", "text, a RegExp, an error or a class", expected)
	local threw, thrown = outcomeOf(context, received)
	return threw and (expected == nil or accepts(expected, thrown)),
		function()
			local wanted = if expected == nil then "" else ` {show(expected)}`
			local outcome = if threw
				then `it threw {show(messageOf(thrown))}`
				elseif context.promise == "rejects" and not Values.isCallable(received) then `the reason {show(
					received
				)} is not an Error, as Jest requires; use toEqual or toMatch`
				else "it did not throw"
			return { subject = "the function", predicate = `throw{wanted}, but {outcome}` }
		end
end
matchers.toThrowError = matchers.toThrow

-- The value with each property matcher in place of what it accepted.
local function withMatchers(value: any, properties: any): any
	if type(value) ~= "table" or type(properties) ~= "table" or Values.isAsymmetric(properties) then
		return properties
	end
	local merged = table.clone(value)
	for key, property in properties do
		rawset(merged, key, withMatchers(value[key], property))
	end
	return merged
end

function matchers.toMatchSnapshot(context, received, properties, hint)
	if context.isNot then
		error("a snapshot cannot be used with never", 0)
	elseif type(properties) == "string" then
		properties, hint = nil, properties
	end
	need(properties == nil or type(properties) == "table", "a table of property matchers, or a hint", properties)
	need(hint == nil or type(hint) == "string", "a string for a hint", hint)
	local claim = Claims.comparing(received, "match", properties, Equality.SUBSET)
	if properties and Equal.mismatch(received, properties, Equality.SUBSET) then
		return false, claim
	end
	context.snapshot(if properties then withMatchers(received, properties) else received, hint)
	return true, claim
end

function matchers.toThrowErrorMatchingSnapshot(context, received, hint)
	local threw, thrown = outcomeOf(context, received)
	if not threw and not context.isNot then
		return matchers.toThrow(context, received)
	end
	return matchers.toMatchSnapshot(context, Values.read(thrown, "message") or tostring(thrown), nil, hint)
end

return matchers
