--!strict
-- The test classes of a module: from what it exports, or from its source where that is all there is.

local Lunit = require("@troupe/lunit/types")

type Class = Lunit.Class

local Classes = {}

Classes.CLASS_KEY = "lunit:class"
Classes.METHODS_KEY = "lunit:method:test"

local function named(list: { Lunit.Written }?, name: string): Lunit.Written?
	for _, written in list or {} :: { Lunit.Written } do
		if written.name == name then
			return written
		end
	end
	return nil
end

local function inSourceOrder(left: Lunit.Method | Class, right: Lunit.Method | Class): boolean
	return if left.line == right.line then left.name < right.name else left.line < right.line
end

local function addTest(class: Class, name: string, metadata: Lunit.Metadata, written: Lunit.Written?)
	local rows: { { unknown } } = metadata.cases or {}
	local line = if written then written.line else class.line
	local rowLines = if written and written.rows and #written.rows == #rows then written.rows else {}
	local cases: { Lunit.Case } = {}
	for row, arguments in rows do
		cases[row] =
			{ names = { class.name, name, `[{row}]` }, line = rowLines[row] or line, arguments = arguments, id = 0 }
	end
	if #cases == 0 then
		cases[1] = { names = { class.name, name }, line = line, id = 0 }
	end
	table.insert(class.methods, { name = name, line = line, metadata = metadata, rows = #rows, cases = cases })
end

local function isTestClass(value: any): boolean
	return type(value) == "table" and rawget(value, "new") ~= nil and type(value[Classes.METHODS_KEY]) == "table"
end

local function addWritten(class: Class, method: Lunit.Written)
	local cases = table.create(if method.rows then #method.rows else 0, {})
	addTest(class, method.name, { tags = method.tags, displayName = method.displayName, cases = cases }, method)
end

local function fromValue(value: any, outline: { Lunit.Written }): Class
	local name = tostring(value)
	local written = named(outline, name)
	local class: Class = {
		name = name,
		line = if written then written.line else 0,
		metadata = value[Classes.CLASS_KEY] or {},
		methods = {},
		lines = {},
		value = value,
		-- A clone keeps the order of the keys, which is the order that lunit runs them in.
		entries = table.clone(value[Classes.METHODS_KEY]),
	}
	for key, entry in class.entries do
		local method = named(written and written.methods, key)
		for _, base in outline do
			method = method or if base.isBase then named(base.methods, key) else nil
		end
		class.lines[key] = if method then method.line else class.line
		if value[key] == nil then
			-- A subclass adds its own methods to its parent's metadata.
			class.entries[key] = nil
		elseif entry.options.isTest then
			addTest(class, key, entry.options, method)
		end
	end
	for _, method in written and written.methods or {} :: { Lunit.Written } do
		local entry = class.entries[method.name]
		if method.isTest and not (entry and entry.options.isTest) then
			addWritten(class, method)
			class.methods[#class.methods].isUncompiled = true
		end
	end
	table.sort(class.methods, inSourceOrder)
	return class
end

local function fromSource(written: Lunit.Written): Class
	local class: Class = {
		name = written.name,
		line = written.line,
		metadata = { tags = written.tags, displayName = written.displayName },
		methods = {},
		lines = {},
		entries = {},
	}
	for _, method in written.methods or {} :: { Lunit.Written } do
		if method.isTest then
			addWritten(class, method)
		end
	end
	return class
end

-- The classes among `exports`, and those that only the source shows, which have no `value`.
function Classes.of(exports: any, outline: { Lunit.Written }): { Class }
	local classes: { Class }, seen: { [unknown]: boolean } = {}, {}
	local values = if type(exports) == "table" and rawget(exports, "new") == nil then exports else { exports }
	for _, value in pairs(values) do
		if isTestClass(value) and not seen[value] then
			seen[value], seen[tostring(value)] = true, true
			table.insert(classes, fromValue(value, outline))
		end
	end
	local isAnyLoaded = #classes > 0
	for _, written in outline do
		if not seen[written.name] and not (written.isBase and (isAnyLoaded or exports ~= nil)) then
			table.insert(classes, fromSource(written))
		end
	end
	table.sort(classes, inSourceOrder)
	return classes
end

function Classes.hasTag(metadata: Lunit.Metadata, wanted: { string }): boolean
	for _, tag in (metadata.tags or {}) :: { string } do
		for _, other in wanted do
			if string.lower(tostring(tag)) == string.lower(other) then
				return true
			end
		end
	end
	return false
end

-- Also returns the reason, if one was given.
function Classes.isDisabled(metadata: Lunit.Metadata): (boolean, string?)
	local disabled = metadata.disabled
	if disabled and disabled.value then
		return true, disabled.message
	end
	return false
end

-- Whether the class asks for a block for each case and, if it cannot have them, why not.
function Classes.wantsSplit(class: Class): (boolean, string?)
	if not Classes.hasTag(class.metadata, { "Parallel" }) or Classes.isDisabled(class.metadata) then
		return false
	end
	local obstacles = {}
	for name, entry in class.entries do
		local options = entry.options
		for _, hook in (options.lifecycles or {}) :: { string } do
			if options.isTest then
				table.insert(obstacles, `{name} is both a @Test and a @{hook} lifecycle hook`)
			elseif hook == "BeforeAll" or hook == "AfterAll" then
				table.insert(obstacles, `{name} has @{hook}`)
			end
		end
		if options.isTest and options.order ~= nil then
			table.insert(obstacles, `{name} has @Order`)
		end
	end
	table.sort(obstacles)
	return true, if #obstacles > 0 then table.concat(obstacles, ", and ") else nil
end

return Classes
