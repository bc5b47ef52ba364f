--!strict
-- `.each`: one test or group for every row of a table.

local Format = require("@troupe/format")
local Pretty = require("@troupe/jest/pretty")
local Values = require("@troupe/jest/values")

type Declare = (name: any, fn: any, timeoutMs: number?) -> ()

-- JestEach's stand-in for nil, which a row cannot hold.
local function isNil(value: any): boolean
	return type(value) == "userdata" and tostring(value) == "nil"
end

local function text(value: any): string
	if type(value) == "function" then
		return "Function"
	end
	-- An address would give the test another name on every run.
	local plain = tostring(value)
	return if string.find(plain, "^table: 0x") then Pretty.brief(value, 1) else plain
end

local function placeholder(kind: string, value: any): string
	if kind == "s" then
		return text(value)
	elseif kind == "j" then
		return require("@troupe/json").encode(value)
	elseif kind == "d" or kind == "f" or kind == "i" then
		local number = tonumber(value) or 0 / 0
		return tostring(if kind == "i" then (math.modf(number)) else number)
	end
	return Pretty.brief(value, 1)
end

local function positional(title: string, row: { any }, number: number): string
	local used = 0
	return (
		string.gsub(title, "%%([sdifjoOp#%%])", function(kind)
			if kind == "%" or kind == "#" then
				return if kind == "#" then tostring(number) else "%"
			end
			used += 1
			return if used <= #row then placeholder(kind, row[used]) else `%{kind}`
		end)
	)
end

local function keyed(title: string, row: any, number: number): string
	local numbered = string.gsub(positional(title, {}, number), "%$#", tostring(number))
	return (
		string.gsub(numbered, "%$([%w_][%w_.]*)", function(path)
			local key = string.split(path, ".")[1]
			local rest = string.sub(path, #key + 1)
			local value = row[key]
			if value == nil then
				return `${path}`
			end
			-- The path goes as far as it leads anywhere, so that a full stop can follow it.
			for name in string.gmatch(rest, "%.([%w_]+)") do
				if Values.read(value, name) == nil then
					break
				end
				value, rest = value[name], string.sub(rest, #name + 2)
			end
			return (
				if type(value) == "string" or type(value) == "number" then tostring(value) else Pretty.brief(value, 1)
			) .. rest
		end)
	)
end

local function withoutStandIns(value: any, seen: { [any]: boolean }): any
	if type(value) == "table" and not seen[value] and not table.isfrozen(value) then
		seen[value] = true
		for key, item in next, value do
			rawset(value, key, withoutStandIns(item, seen))
		end
	end
	return if isNil(value) then nil else value
end

-- `.each("a | b", { 1, 2 })` has the row { a = 1, b = 2 }.
local function namedRows(headings: string, rows: { any }): { any }
	local names, named = string.split(string.gsub(headings, "%s", ""), "|"), {}
	for index, row in rows do
		if type(row) ~= "table" or #row > #names then
			error(`row {index} of .each must be a list with a value for each of {table.concat(names, ", ")}`, 0)
		end
		named[index] = {}
		for column, name in names do
			named[index][name] = row[column]
		end
	end
	return named
end

local function all(rows: { any }, holds: (any) -> boolean): boolean
	for _, row in rows do
		if not holds(row) then
			return false
		end
	end
	return true
end

local function isTable(value: any): boolean
	return type(value) == "table"
end

-- A test with a parameter to spare is given its context there.
return function(declare: Declare, takesContext: boolean, given: any, ...: any): Declare
	local rows = if select("#", ...) > 0 then namedRows(if isTable(given) then given[1] else given, { ... }) else given
	if not Values.isArray(rows) or #rows == 0 then
		error(`.each takes a list with at least one row, but was given {Format.display(rows)}`, 0)
	end
	local areLists = all(rows, Values.isArray)

	return function(title, fn, timeoutMs)
		local isKeyed = not areLists
			and all(rows, isTable)
			and not string.find(string.gsub(tostring(title), "%%%%", ""), "%%[sdifjoOp]")
		for number, row in rows do
			local arguments = if areLists then table.clone(row) else { row }
			local count = #arguments
			local name = if isKeyed
				then keyed(tostring(title), row, number)
				else positional(tostring(title), arguments, number)
			declare(name, type(fn) == "function" and function(context)
				local spare = takesContext and count < debug.info(fn, "a")
				withoutStandIns(arguments, {})[count + 1] = context
				return fn(table.unpack(arguments, 1, if spare then count + 1 else count))
			end or fn, timeoutMs)
		end
	end
end
