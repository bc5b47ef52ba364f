--!nocheck
--# selene: allow(undefined_variable)
local TS = _G[script]

local decorators = TS.import(script, script, "decorators")
local exports = table.clone(decorators)
exports.Decorators = decorators
exports.TestRunner = TS.import(script, script, "runner")

local function isRoblox()
	return typeof(game) == "Instance"
end

exports.Runtime = {
	isRoblox = isRoblox,
	isLune = function()
		return not isRoblox()
	end,
}

local function check(holds, message)
	if not holds then
		error(message)
	end
end

exports.Assert = {
	equal = function(_, actual, expected, message)
		check(actual == expected, message or `Expected {expected}, got {actual}`)
	end,
	["true"] = function(_, value, message)
		check(value == true, message or "Expected true")
	end,
	throws = function(_, body, text)
		local ok, thrown = pcall(body)
		check(not ok and string.find(tostring(thrown), text or "", 1, true), "Expected it to throw")
	end,
	fail = function(_, message)
		error(message or "Failed")
	end,
}

return exports
