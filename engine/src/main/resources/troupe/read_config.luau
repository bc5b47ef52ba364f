--!strict
-- Runs a `.config.luau` and returns its aliases. `dev.troupe.luau.LuauVm` documents the argument.

local vm: any = ...
local LIMIT_MS = 2000

local globals = table.clone(_G :: any)
globals.require, globals._G = nil, globals
function globals.print() end

vm.deadline(LIMIT_MS)
local ok, config = coroutine.resume(coroutine.create(vm.load(globals, "config")))
if not ok then
	error(tostring(config), 0)
elseif type(config) ~= "table" then
	error("it must return a table", 0)
end

local luau = rawget(config :: any, "luau")
local written = type(luau) == "table" and rawget(luau :: any, "aliases")
local aliases = {}
for name, value in next, if type(written) == "table" then written :: any else {} do
	if type(name) == "string" and type(value) == "string" then
		aliases[name] = value
	end
end
return aliases
