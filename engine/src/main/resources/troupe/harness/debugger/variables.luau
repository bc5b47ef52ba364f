--!strict
-- Shows values while a VM is stopped, and expands tables and Instances. References last for one stop.

local Debugger = require("@troupe/debugger/types")
local Format = require("@troupe/format")
local Session = require("@troupe/session")

type Variable = Debugger.Variable

local MAX_CHILDREN = 1000
local MAX_TEXT = 300
local PREVIEWED_FIELDS = 4

export type Variables = {
	show: (name: string, value: any) -> Debugger.Shown,
	-- A reference that expands to these.
	group: (variables: { Variable }) -> number,
	expand: (reference: number) -> { Debugger.Shown },
}

local function brief(value: any): string
	return if type(value) == "table"
		then "{…}"
		elseif type(value) == "string" then Format.display(value)
		else tostring(value)
end

local function nameOf(key: any): string
	return if type(key) == "string" and string.match(key, "^[%a_][%w_]*$") then key else `[{brief(key)}]`
end

-- Raw, since a metamethod could change the state that is being looked at.
local function preview(fields: { [any]: any }): string
	local parts = {}
	for key, value in next, fields do
		if #parts == PREVIEWED_FIELDS then
			table.insert(parts, "…")
			break
		end
		table.insert(parts, if key == #parts + 1 then brief(value) else `{nameOf(key)} = {brief(value)}`)
	end
	return if #parts == 0 then "{}" else `\{ {table.concat(parts, ", ")} }`
end

local function precedes(left: any, right: any): boolean
	if type(left) ~= type(right) then
		return type(left) < type(right)
	end
	return (type(left) == "number" or type(left) == "string") and left < right
end

local function fieldsOf(fields: { [any]: any }): { Variable }
	local keys, variables = {}, {}
	for key in next, fields do
		table.insert(keys, key)
	end
	table.sort(keys, precedes)
	for _, key in keys do
		table.insert(variables, { name = nameOf(key), value = rawget(fields, key) })
	end
	if type(getmetatable(fields :: any)) == "table" then
		table.insert(variables, { name = "(metatable)", value = getmetatable(fields :: any) })
	end
	return variables
end

return function(session: Session.Session): Variables
	local typeOf: (any) -> string = session.host.typeof or typeof :: any
	local expansions: { () -> { Variable } } = {}
	local variables = ({} :: any) :: Variables

	local function membersOf(instance: any): { Variable }
		local members: { Variable } = {}
		for _, child in instance:GetChildren() do
			table.insert(members, { name = `› {child.Name}`, value = child })
		end
		for _, attribute in fieldsOf(instance:GetAttributes()) do
			table.insert(members, { name = `@{attribute.name}`, value = attribute.value })
		end
		for _, name in session.backend.ask("properties", instance.ClassName) do
			local ok, value = session.probe(function()
				return instance[name]
			end)
			if ok then
				table.insert(members, { name = name, value = value })
			end
		end
		return members
	end

	local function refer(list: (any) -> { Variable }, value: any): number
		table.insert(expansions, function()
			return list(value)
		end)
		return #expansions
	end

	function variables.show(name, value)
		local kind = typeOf(value)
		local ok, text = session.probe(function()
			if kind == "Instance" then
				return `{value.ClassName} {value:GetFullName()}`
			end
			return if type(value) == "table" then preview(value) else brief(value)
		end)
		return {
			name = name,
			value = if not ok
				then `<{kind}>`
				elseif #text > MAX_TEXT and kind ~= "string" then `{string.sub(text, 1, MAX_TEXT)}…`
				else text,
			type = kind,
			reference = if type(value) == "table"
				then refer(fieldsOf, value)
				elseif kind == "Instance" then refer(membersOf, value)
				else 0,
		}
	end

	function variables.group(members)
		return refer(table.clone, members)
	end

	function variables.expand(reference)
		local members = (expansions[reference] or error("that value is from an earlier stop", 0))()
		local shown = {}
		for index = 1, math.min(#members, MAX_CHILDREN) do
			shown[index] = variables.show(members[index].name, members[index].value)
		end
		if #members > MAX_CHILDREN then
			table.insert(shown, { name = "…", value = `{#members - MAX_CHILDREN} more`, type = "", reference = 0 })
		end
		return shown
	end

	return variables
end
