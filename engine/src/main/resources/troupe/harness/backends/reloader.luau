--!strict
-- Gives a module that runs again the code that it ran before, with new globals, so that the embedded VM need not
-- load it again. The code has constants from its first globals, so it serves only while those would be the same.

local Types = require("@troupe/types")

type Globals = Types.Globals
type Chunk = () -> ...any

-- `globals` are those that the chunk was loaded with, in which nothing runs. It first ran in `witness`, which stops
-- being safe when a library changes.
type Template = { chunk: Chunk, globals: Globals, witness: Globals }

local function areAlike(a: Globals, b: Globals): boolean
	for name, value in a do
		if not rawequal(rawget(b, name), value) then
			return false
		end
	end
	for name in b do
		if rawget(a, name) == nil then
			return false
		end
	end
	return true
end

return function(vm: any, load: (id: string, own: Globals) -> Chunk): (id: string, own: Globals) -> Chunk
	local templates: { [string]: Template? } = {}
	return function(id, own)
		local template = templates[id]
		if template and vm.isSafe(template.witness) and areAlike(template.globals, own) then
			return vm.rebind(template.chunk, own)
		end
		local globals = table.clone(own)
		local chunk = load(id, globals)
		templates[id] = { chunk = chunk, globals = globals, witness = own }
		return vm.rebind(chunk, own)
	end
end
