--!strict
-- Gives a module its host's globals as locals, which keeps the fast paths that a table of its own
-- would turn off. Only `getfenv` and `setfenv` can tell the difference.

local Locals = {}

-- Which of `names` the source mentions.
function Locals.mentioned(source: string, names: { [string]: boolean }): { string }
	local found = {}
	for name in names do
		if string.find(source, name, 1, true) and string.find(source, `%f[%w_]{name}%f[^%w_]`) then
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
