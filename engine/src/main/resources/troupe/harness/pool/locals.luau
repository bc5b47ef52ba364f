--!strict
-- Gives a module its host's globals as locals, which keeps the fast paths that a table of its own
-- would turn off. Only `getfenv` and `setfenv` can tell the difference.

local Locals = {}

-- Which of `names` are among a module's `globals`, which have spaces between them.
function Locals.mentioned(globals: string, names: { [string]: boolean }): { string }
	local found = {}
	for name in string.gmatch(globals, "%S+") do
		if names[name] then
			table.insert(found, name)
		end
	end
	return found
end

-- A chunk that takes the values of `names` and returns the module's function. As an inner function
-- the module keeps its own `...` and all 200 of its locals, and on the same line its line numbers.
function Locals.wrap(source: string, names: { string }): string
	local head = if #names == 0 then "" else `local {table.concat(names, ", ")} = ... `
	return head .. "return function(...) " .. source .. "\nend"
end

function Locals.valuesOf(names: { string }, globals: { [string]: any }): ...any
	local values = table.create(#names)
	for index, name in names do
		values[index] = globals[name]
	end
	return table.unpack(values, 1, #names)
end

return Locals
