--!strict
-- TestEZ's expectations.

local Failure = require("@troupe/failure")
local Unmatched = require("@troupe/unmatched")

export type Matchers = { [any]: (value: any, ...any) -> any }

type Expectation = { value: any, successCondition: boolean, matchers: Matchers }

local DEFAULT_LIMIT = 1e-7
local FILLERS: { [any]: boolean } = { to = true, be = true, been = true, have = true, was = true, at = true }

-- The spec is this many frames above `fail`: a matcher, and the function that binds it, lie between.
local SPEC_LEVEL = 4

local function show(value: any): string
	return require("@troupe/format").display(value)
end

local function fail(message: string, expected: string?, received: string?, explain: any)
	Failure.raiseText(SPEC_LEVEL, message, expected, received, explain)
end

local function to(wanted: boolean): string
	return if wanted then "to" else "never to"
end

-- Each takes whether its claim should hold, and then the value.
local builtIn: { [any]: (wanted: boolean, value: any, ...any) -> () } = {}

function builtIn.equal(wanted, value, other)
	if (value == other) == wanted then
		return
	end
	local received, expected = show(value), show(other)
	if not wanted then
		fail(`expected {received} never to equal {expected}`, `not {expected}`, received)
	end
	fail(`expected {received} to equal {expected}`, expected, received, function()
		return require("@troupe/format").difference(value, other, require("@troupe/equal").mismatch(value, other))
	end)
end

function builtIn.ok(wanted, value)
	if (value ~= nil) ~= wanted then
		fail(`expected {show(value)} {to(wanted)} be ok`, if wanted then "not nil" else "nil", show(value))
	end
end

function builtIn.a(wanted, value, name)
	if type(name) ~= "string" then
		fail(`a() takes the name of a type, but was given {show(name)}`)
	elseif (type(value) == name) ~= wanted then
		fail(`expected {show(value)} {to(wanted)} be a {name}`, if wanted then name else `not {name}`, type(value))
	end
end
builtIn.an = builtIn.a

function builtIn.near(wanted, value, other, limit)
	limit = if limit == nil then DEFAULT_LIMIT else limit
	if type(value) ~= "number" or type(other) ~= "number" or type(limit) ~= "number" then
		fail(`near() compares numbers, but was given {show(value)}, {show(other)} and the limit {show(limit)}`)
	elseif (math.abs(value - other) <= limit) ~= wanted then
		local range = `within {limit} of {other}`
		fail(`expected {value} {to(wanted)} be {range}`, if wanted then range else `not {range}`, tostring(value))
	end
end

function builtIn.throw(wanted, value, text)
	local ok, thrown = pcall(value)
	local matches = not ok and (not text or string.find(tostring(thrown), text, 1, true) ~= nil)
	if matches ~= wanted then
		local what = if text then `throw an error containing {show(text)}` else "throw"
		fail(`expected the function {to(wanted)} {what}, but it {if ok then "did not throw" else `threw: {thrown}`}`)
	end
end

local function extension(matcher: (any, ...any) -> any): (boolean, any, ...any) -> ()
	return function(wanted, value, ...)
		local result = matcher(value, ...)
		if type(result) ~= "table" then
			fail(`a matcher must return \{ pass, message }, but this one returned {show(result)}`)
		elseif result.pass ~= wanted then
			fail(tostring(result.message or "a custom matcher failed"))
		end
	end
end

local Expect = {}

-- The last word that an expectation was asked for, if it has no such word.
local unknownWord: any = nil

-- What to add to a failure's message, if it comes from calling a matcher that does not exist.
function Expect.noteOn(message: string): string?
	local isCallOfNil = string.find(message, "attempt to call a nil value") or string.find(message, "missing method")
	local word = unknownWord
	unknownWord = nil
	return if word and isCallOfNil
		then `TestEZ has no matcher {show(word)}; it has equal, ok, a, near and throw, and expect.extend adds others`
		else nil
end

local meta = {}

local function expectation(value: any, wanted: boolean, matchers: Matchers): any
	return setmetatable({ value = value, successCondition = wanted, matchers = matchers }, meta)
end

function meta.__index(self: Expectation, word: any): any
	Unmatched.suspects[self], unknownWord = nil, nil
	if FILLERS[word] then
		return self
	elseif word == "never" then
		return expectation(rawget(self :: any, "value"), not self.successCondition, self.matchers)
	end
	local matcher: (boolean, ...any) -> ...any = builtIn[word] or self.matchers[word]
	unknownWord = if matcher then nil else word
	return matcher
		and function(...)
			-- A matcher may be called with a dot or a colon.
			local first = if rawequal((...), self) then 2 else 1
			matcher(self.successCondition, rawget(self :: any, "value"), select(first, ...))
			self.successCondition = true
			return self
		end
end

local function withExtend(matchers: Matchers, extend: (Matchers) -> ()): any
	return setmetatable({ extend = extend }, {
		__call = function(_, value)
			local made = expectation(value, true, matchers)
			if value == false then
				Unmatched.suspect(made)
			end
			return made
		end,
	})
end

-- The `expect` of a test or hook, whose `extend` adds to `matchers`.
function Expect.new(matchers: Matchers): any
	return withExtend(matchers, function(added)
		for name, matcher in added do
			if builtIn[name] or FILLERS[name] or name == "never" then
				error(`Cannot overwrite matcher {show(name)}: it is one of TestEZ's own words`, 2)
			elseif matchers[name] then
				error(`Cannot reassign {show(name)}: expect.extend has already added it`, 2)
			end
			matchers[name] = extension(matcher)
		end
	end)
end

-- The `expect` of a `describe` body.
function Expect.whilePlanning(): any
	return withExtend({}, function()
		error("expect.extend cannot be called in a describe body; call it in beforeAll", 2)
	end)
end

return Expect
