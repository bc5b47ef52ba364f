--!strict
-- The matchers that Nexus Unit Testing adds to TestEZ, for a spec that asks with a `--$NexusUnitTestExtensions` comment.

local Equal = require("@troupe/equal")
local Format = require("@troupe/format")

local function result(pass: boolean, value: any, claim: string, other: any): { pass: boolean, message: string }
	-- The message is read only if the result is not the one that was wanted.
	local message =
		`expected {Format.display(value)} {if pass then "never to" else "to"} {claim} {Format.display(other)}`
	return { pass = pass, message = message }
end

local function holds(value: any, other: any): boolean
	if type(value) == "string" then
		return string.find(value, tostring(other)) ~= nil
	end
	for _, item in value do
		if item == other then
			return true
		end
	end
	return false
end

return {
	deepEqual = function(value: any, other: any): any
		return result(Equal.mismatch(value, other) == nil, value, "deeply equal", other)
	end,
	contain = function(value: any, other: any): any
		return result(holds(value, other), value, "contain", other)
	end,
} :: { [string]: (any, any) -> any }
