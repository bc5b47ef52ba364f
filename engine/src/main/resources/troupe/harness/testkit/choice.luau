--!strict
-- Which of a testkit script's tests a run asks for. They declare themselves only as they run, so this
-- goes by the target's `outline`: the calls of TEST and CASE in its source.

local Types = require("@troupe/types")

-- It has no name if that is computed.
export type Call = { line: number, isCase: boolean, name: string? }

export type Choice = {
	-- The cases written between the TEST at this line and the next.
	casesOf: (line: number) -> { Call },
	-- Whether to report a case, given by its own name and line after those of its TEST.
	wants: (names: { string }, lines: { number }) -> boolean,
	-- Whether a TEST may hold a case that is wanted.
	mayWant: (name: string, line: number) -> boolean,
}

local function leadsTo(paths: { { string } }, names: { string }): boolean
	for _, path in paths do
		if path[1] == names[1] and (path[2] == nil or path[2] == names[2]) then
			return true
		end
	end
	return false
end

return function(target: Types.Target, filter: string?): Choice
	local outline: { Call } = target.options.outline or {}
	local pointed, written = {}, {}
	for _, wanted in target.lines do
		local nearest = 0
		for _, call in outline do
			nearest = if call.line <= wanted then call.line else nearest
		end
		pointed[nearest] = true
	end
	for _, call in outline do
		written[call.name or ""] = true
	end
	local isWhole = pointed[0] or #target.lines + #target.names == 0
	for _, path in target.names do
		isWhole = isWhole or (target.options.orWhole and not (written[path[1]] and written[path[#path]]))
	end

	local function casesOf(line: number): { Call }
		local cases = {}
		for _, call in outline do
			if call.line > line and not call.isCase then
				break
			elseif call.line >= line and call.isCase then
				table.insert(cases, call)
			end
		end
		return cases
	end

	local function wants(names: { string }, lines: { number }): boolean
		return (isWhole or pointed[lines[1]] or pointed[lines[#lines]] or leadsTo(target.names, names))
			and not leadsTo(target.options.except or {}, names)
			and (filter == nil or string.find(table.concat(names, " "), filter, 1, true) ~= nil)
	end

	local function mayWant(name: string, line: number): boolean
		for _, case in casesOf(line) do
			if case.name == nil or wants({ name, case.name :: string }, { line, case.line }) then
				return true
			end
		end
		for _, path in target.names do
			if path[1] == name then
				return true
			end
		end
		return wants({ name }, { line })
	end

	return { casesOf = casesOf, wants = wants, mayWant = mayWant }
end
