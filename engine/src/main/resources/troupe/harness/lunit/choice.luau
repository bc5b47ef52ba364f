--!strict
-- Narrows classes to the cases that a block is for, and announces those.

local Classes = require("@troupe/lunit/classes")
local Lunit = require("@troupe/lunit/types")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

local Choice = {}

-- The length of the longest wanted path that leads to `names`, or 0.
local function closestMatch(wanted: { { string } }, names: { string }): number
	local longest = 0
	for _, path in wanted do
		if path[1] == names[1] and (path[2] or names[2]) == names[2] and (path[3] or names[3]) == names[3] then
			longest = math.max(longest, #path)
		end
	end
	return longest
end

local function isAnyMissing(wanted: { { string } }, classes: { Lunit.Class }): boolean
	local missing = {}
	for _, path in wanted do
		missing[table.concat(path, "\0")] = true
	end
	for _, class in classes do
		for _, method in class.methods do
			for _, case in method.cases do
				missing[table.concat(case.names, "\0")] = nil
			end
		end
	end
	return next(missing) ~= nil
end

-- Drops the cases that are not selected or are tagged out, and marks those that `@Only` displaces.
-- Returns whether a case is focused.
function Choice.narrow(classes: { Lunit.Class }, job: Types.Job, target: Types.Target): boolean
	local options: Lunit.Options = job.options :: any
	local isWhole = #target.names == 0 or (target.options.orWhole and isAnyMissing(target.names, classes))
	local isAnyFocused = false

	local function isChosen(class: Lunit.Class, method: Lunit.Method, case: Lunit.Case): boolean
		local function hasTag(tags: { string }): boolean
			return Classes.hasTag(class.metadata, tags) or Classes.hasTag(method.metadata, tags)
		end
		local match = closestMatch(target.names, case.names)
		local text = `{table.concat(case.names, " ")}\n{method.metadata.displayName or ""}`
		return (isWhole or match > 0)
			and closestMatch(target.options.except or {}, case.names) == 0
			and (job.filter == nil or string.find(text, job.filter, 1, true) ~= nil)
			and (options.survey or not (hasTag({ options.foreignTag }) or (match < 2 and hasTag(options.slowTags))))
	end

	for _, class in classes do
		local methods, isFocused = {}, false
		for _, method in class.methods do
			local cases = {}
			for _, case in method.cases do
				if isChosen(class, method, case) then
					table.insert(cases, case)
				end
			end
			method.cases = cases
			if #cases > 0 then
				table.insert(methods, method)
				isFocused = isFocused or method.metadata.only == true
			end
		end
		for _, method in methods do
			for _, case in method.cases do
				case.displaced = isFocused and not method.metadata.only
			end
		end
		class.methods, isAnyFocused = methods, isAnyFocused or isFocused
	end
	return isAnyFocused
end

-- A row's values, as lunit shows them but with no addresses, which differ from run to run.
function Choice.valuesOf(case: Lunit.Case): string
	local parts = {}
	for _, value in (case.arguments or {}) :: { unknown } do
		local ok, text = pcall(tostring, value)
		table.insert(parts, if ok then (string.gsub(text, "^(%a+): 0x%x+$", "%1")) else typeof(value))
	end
	return table.concat(parts, ", ")
end

local function factsOf(metadata: Lunit.Metadata): Types.Globals
	local tags = {}
	for _, tag in (metadata.tags or {}) :: { string } do
		table.insert(tags, tostring(tag))
	end
	return {
		tags = if #tags > 0 then tags else nil,
		displayName = metadata.displayName and tostring(metadata.displayName),
		skip = Classes.isDisabled(metadata) or nil,
		focus = metadata.only,
	}
end

-- Declares a class and its cases, and returns the id of its group.
function Choice.announce(session: Session.Session, class: Lunit.Class, isSplit: boolean): number
	local classFacts = factsOf(class.metadata)
	classFacts.perCase = isSplit or nil
	local classId = session.declare("group", 0, class.name, class.line, classFacts)
	for _, method in class.methods do
		local facts = factsOf(method.metadata)
		if method.rows == 0 then
			method.cases[1].id = session.declare("test", classId, method.name, method.line, facts)
			continue
		end
		facts.each = method.rows
		local methodId = session.declare("group", classId, method.name, method.line, facts)
		for _, case in method.cases do
			local values = Choice.valuesOf(case)
			case.id = session.declare("test", methodId, case.names[3], case.line, { displayName = values })
		end
	end
	return classId
end

return Choice
