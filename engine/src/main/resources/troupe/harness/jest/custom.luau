--!strict
-- The matchers that `expect.extend` adds, and the `self` that they are given.

local Asymmetric = require("@troupe/jest/asymmetric")
local Claims = require("@troupe/jest/claims")
local Equal = require("@troupe/equal")
local Equality = require("@troupe/jest/equality")
local Pretty = require("@troupe/jest/pretty")

local stringify = Pretty.brief

local utils: { [string]: any } = { stringify = stringify, printExpected = stringify, printReceived = stringify }

-- Colour is for the report to choose.
for _, name in { "EXPECTED_COLOR", "RECEIVED_COLOR", "INVERTED_COLOR", "DIM_COLOR", "BOLD_WEIGHT" } do
	utils[name] = tostring
end

function utils.matcherHint(name: string, received: string?, expected: string?, options: any): string
	local given = options or {}
	local promise = if given.promise and given.promise ~= "" then `.{given.promise}` else ""
	local second = if given.secondArgument and given.secondArgument ~= "" then `, {given.secondArgument}` else ""
	return `expect({received or "received"}){promise}{if given.isNot then ".never" else ""}`
		.. `.{string.gsub(name, "^%.", "")}({expected or "expected"}{second})`
		.. (if given.comment then ` -- {given.comment}` else "")
end

function utils.matcherErrorMessage(hint: string, generic: string, specific: string?): string
	return `{hint}\n\nMatcher error: {generic}{if specific then `\n\n{specific}` else ""}`
end

function utils.printWithType(name: string, value: any, show: (any) -> string): string
	return `{name} has type:  {typeof(value)}\n{name} has value: {show(value)}`
end

function utils.printDiffOrStringify(expected: any, received: any, left: string?, right: string?): string
	return `{left or "Expected"}: {stringify(expected)}\n{right or "Received"}: {stringify(received)}`
end

function utils.diff(expected: any, received: any): string
	return utils.printDiffOrStringify(expected, received)
end

function utils.pluralize(word: string, count: number): string
	return `{count} {word}{if count == 1 then "" else "s"}`
end

function utils.ensureNoExpected(expected: any)
	Claims.need(expected == nil, "no argument", expected)
end

function utils.ensureNumbers(received: any, expected: any)
	Claims.need(type(received) == "number", "a number", received)
	Claims.need(type(expected) == "number", "a number to compare with", expected)
end

-- Sets are always compared by their members, so this tester has nothing to add.
function utils.iterableEquality(): boolean?
	return nil
end

function utils.subsetEquality(received: any, subset: any): boolean?
	return if type(subset) == "table" then Equal.mismatch(received, subset, Equality.SUBSET) == nil else nil
end

local Custom = {}

-- Calls a custom matcher, and returns its verdict and a way to get its message.
function Custom.call(matcher: (...any) -> any, context: Claims.Context, ...: any): (boolean, () -> string)
	local self: any = table.clone(context)
	self.isNever, self.equals, self.utils, self.expand = context.isNot, Equality.equals, utils, false
	local result = matcher(self, ...)
	if type(result) ~= "table" or type(result.pass) ~= "boolean" then
		error(`a matcher must return \{ pass = boolean, message = function }, not {Claims.show(result)}`, 0)
	end
	return result.pass,
		function()
			local message = result.message or "a custom matcher failed, and gave no message"
			return tostring(if type(message) == "function" then message() else message)
		end
end

-- A custom matcher as an asymmetric one.
function Custom.factory(name: string, matcher: (...any) -> any, context: Claims.Context): Asymmetric.Factory
	return function(...)
		local arguments, texts = table.pack(...), {}
		for index = 1, arguments.n do
			texts[index] = tostring(arguments[index])
		end
		return Asymmetric.new(if context.isNot then `never.{name}` else name, context.isNot, function(other)
			return (Custom.call(matcher, context, other, table.unpack(arguments, 1, arguments.n)))
		end, nil, `<{table.concat(texts, ", ")}>`)
	end
end

return Custom
