--!strict
-- The process's own globals, which modules of the `plain` host use, and which each block finds clean.

local Pool = require("@troupe/pool/types")
local Types = require("@troupe/types")

local Globals = {}

-- A loaded chunk remembers the `fixed` globals, so they must serve every block.
function Globals.new(runtime: Pool.Runtime, fixed: Types.Globals)
	local globals = {}
	local assigned = runtime.assigned

	local function assigner(name: string): (value: any) -> ()
		return runtime.load(runtime.compile(name .. " = ..."), "=globals") :: any
	end
	for name, value in fixed do
		assigner(name)(value)
	end
	local assignPrint = assigner("print")

	local clean = if assigned then assigned() else fixed
	local standard = table.clone(runtime.standard)
	for name, value in clean do
		standard[name] = value
	end

	-- The copy that `assigned` gives has the metatable of the real table.
	local function hasOwnMetatable(): boolean
		local metatable = if assigned then getmetatable(assigned() :: any) else nil
		return metatable == getmetatable(clean :: any)
	end

	local function changed(): { any }
		local now, names = if assigned then assigned() else clean, {}
		for name, value in now do
			if not rawequal(clean[name], value) then
				table.insert(names, name)
			end
		end
		for name in clean do
			if rawget(now, name) == nil then
				table.insert(names, name)
			end
		end
		return names
	end

	function globals.areClean(): boolean
		return #changed() == 0 and hasOwnMetatable()
	end

	-- A new table with every standard global, a `_G` of its own, and `additions`.
	function globals.with(additions: Types.Globals): Types.Globals
		local copy = table.clone(standard)
		copy._G = if assigned then {} else standard._G
		for name, value in additions do
			copy[name] = value
		end
		copy.require = fixed.require
		return copy
	end

	-- Undoes what a block did, or raises if it cannot.
	function globals.restore()
		assert(hasOwnMetatable())
		-- This raises if the block froze its globals.
		assignPrint(fixed.print)
		for _, name in changed() do
			assigner(assert(string.match(name, "^[%a_][%w_]*$")))(rawget(clean, name))
		end
		if assigned then
			table.clear(setmetatable(clean._G, nil) :: any)
		end
		math.randomseed(os.clock() * 1e6 % 2 ^ 31)
	end

	return globals
end

export type Globals = typeof(Globals.new(...))

return Globals
