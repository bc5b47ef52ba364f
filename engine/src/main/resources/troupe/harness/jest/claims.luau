--!strict
-- What a matcher says when it fails. A matcher returns its verdict and one of these, so that a
-- passing expectation formats nothing.

local Equal = require("@troupe/equal")
local Failure = require("@troupe/failure")
local Types = require("@troupe/types")
local Values = require("@troupe/jest/values")

-- It reads "expected SUBJECT to PREDICATE", or "never to".
export type Words = {
	subject: string,
	predicate: string,
	expected: string?,
	received: string?,
	explain: (() -> Types.Difference)?,
}
export type Claim = () -> Words

export type Context = {
	typeof: (any) -> string,
	isNot: boolean,
	-- "resolves", "rejects" or "".
	promise: string,
	snapshot: (value: any, hint: string?) -> (),
}
export type Matcher = (context: Context, received: any, ...any) -> (boolean, Claim)

local ALIGNED_DEPTH = 16

local Claims = {}

function Claims.show(value: any): string
	return require("@troupe/format").display(value)
end

local show = Claims.show

-- Stops a matcher that was given the wrong kind of value, with or without `never`.
function Claims.need(holds: any, what: string, value: any)
	if not holds then
		Failure.raise(`this matcher needs {what}, but was given {show(value)}`)
	end
end

function Claims.that(received: any, predicate: string): Claim
	return function()
		return { subject = show(received), predicate = predicate }
	end
end

-- `measured` is what to set beside `expected`, if that is not the value itself.
function Claims.about(received: any, verb: string, expected: any, measured: any): Claim
	return function()
		local subject, wanted = show(received), show(expected)
		local got = if measured == nil then subject else show(measured)
		return { subject = subject, predicate = `{verb} {wanted}`, expected = wanted, received = got }
	end
end

-- The received value less what cannot matter, so that a diff shows only what does: keys outside a
-- subset go, and a part that an asymmetric matcher accepts is shown as that matcher.
local function aligned(received: any, expected: any, rules: Equal.Rules, depth: number): any
	if Equal.mismatch(received, expected, rules) == nil then
		return expected
	elseif depth == ALIGNED_DEPTH or type(expected) ~= "table" or Values.isAsymmetric(expected) then
		return received
	end
	local read = rules.readerFor and rules.readerFor(received, expected)
	if not read and (type(received) ~= "table" or Values.isMock(received)) then
		return received
	end
	local copy = {}
	for key, value in next, if read then expected else received do
		local part = if read then read(received, key) else value
		copy[key] = if part == nil then nil else aligned(part, rawget(expected, key), rules, depth + 1)
	end
	return copy
end

-- A claim with a diff.
function Claims.comparing(received: any, verb: string, expected: any, rules: Equal.Rules): Claim
	return function()
		local words = Claims.about(received, verb, expected)()
		function words.explain()
			local mismatch = Equal.mismatch(received, expected, rules)
			local relevant = if mismatch then aligned(received, expected, rules, 0) else received
			return require("@troupe/format").difference(relevant, expected, mismatch)
		end
		return words
	end
end

return Claims
