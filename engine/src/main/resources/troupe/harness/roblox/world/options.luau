--!strict
-- Checks a table of options against the type of each, so that a misspelt one is not silently ignored.

-- With `isOpen`, other parts of the host may know of more.
return function(call: string, given: any, types: { [string]: string }, isOpen: boolean?): { [string]: any }
	if given ~= nil and type(given) ~= "table" then
		error(`{call} takes a table of options, but was given a {typeof(given)}`, 0)
	end
	local known, byLowerCase = {}, {}
	for name in types do
		table.insert(known, name)
		byLowerCase[string.lower(name)] = name
	end
	table.sort(known)
	for name, value in given or {} do
		if types[name] == nil and (not isOpen or byLowerCase[string.lower(name)]) then
			error(`{call} has no option "{name}"; it has {table.concat(known, ", ")}`, 0)
		elseif types[name] and (type(value) ~= types[name] or value ~= value) then
			error(`the option "{name}" of {call} must be a {types[name]}, but is {tostring(value)}`, 0)
		end
	end
	return given or {}
end
