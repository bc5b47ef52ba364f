--!strict
-- Keeps the breakpoints of every loaded chunk as the editor has them.

local Debugger = require("@troupe/debugger/types")

type Wanted = { [string]: { Debugger.Breakpoint } }

export type Breakpoints = {
	-- A module has a chunk for each realm, and for each time that it is loaded again.
	loaded: (module: string, chunk: any) -> (),
	replace: (wanted: Wanted) -> (),
	at: (module: string, line: number) -> Debugger.Breakpoint?,
}

return function(vm: any): Breakpoints
	local breakpoints = ({} :: any) :: Breakpoints
	local wanted: Wanted = {}
	local chunks: { [string]: { any } } = {}
	-- By the line that Luau stops at, which is the next that has code.
	local placed: { [string]: { [number]: Debugger.Breakpoint } } = {}

	local function place(module: string, chunk: any)
		placed[module] = placed[module] or {}
		for _, breakpoint in wanted[module] or {} :: { Debugger.Breakpoint } do
			placed[module][vm.breakpoint(chunk, breakpoint.line, true)] = breakpoint
		end
	end

	function breakpoints.loaded(module, chunk)
		chunks[module] = chunks[module] or {}
		table.insert(chunks[module], chunk)
		place(module, chunk)
	end

	function breakpoints.replace(latest)
		local old = placed
		wanted, placed = latest, {}
		for module, copies in chunks do
			for _, chunk in copies do
				for _, breakpoint in old[module] do
					vm.breakpoint(chunk, breakpoint.line, false)
				end
				place(module, chunk)
			end
		end
	end

	function breakpoints.at(module, line)
		return placed[module] and placed[module][line]
	end

	return breakpoints
end
