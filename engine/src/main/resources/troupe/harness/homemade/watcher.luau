--!strict
-- Keeps an account of the tests that a project's own harness is given, and of what it prints.
-- Each body is wrapped, so a failure is seen whatever the harness does with it.

local Failure = require("@troupe/failure")
local Printed = require("@troupe/homemade/printed")
local Types = require("@troupe/types")

type Body = (...any) -> ...any

export type Entry = {
	-- An export is a function that a spec returned. It is a test only if it declares none.
	kind: "test" | "group" | "export",
	name: string,
	line: number,
	-- The file, line and name with which it was declared, and those of its groups.
	declaration: string?,
	parent: Entry?,
	state: "declared" | "running" | "ended" | "skipped",
	hasChildren: boolean?,
	ms: number,
	failure: Types.Failure?,
	output: { string },
}

export type Result = { line: Printed.Line, during: Entry?, whole: string }

local MAX_DETAIL_LINES = 20
local HOOKS = { "^before", "^after", "^setup", "^teardown", "^cleanup", "^init" }

local function isHook(name: string): boolean
	for _, pattern in HOOKS do
		if string.find(string.lower(name), pattern) then
			return true
		end
	end
	return false
end

-- A line that quotes an error of the script's own, such as a failed `assert` that a `pcall` caught.
local function caughtError(text: string, script: string): Printed.Line?
	local _, last = string.find(text, `{script}:`, 1, true)
	local isError = last
		and string.find(text, "^%d+: ", last + 1)
		and not string.find(string.lower(text), "expected error")
	return if isError and not string.find(string.lower(text), "as expected")
		then { kind = "fail", text = text, isWeak = true }
		else nil
end

local Watcher = {}

-- `reflects` says that the harness may give a body its globals through `setfenv` or `getfenv`.
-- `onResult` hears of each test as it ends or, until a body has run, as its result is printed.
function Watcher.new(script: string, reflects: boolean, onResult: (names: { string }, ms: number, Types.Failure?) -> ())
	local watcher = { entries = {} :: { Entry }, results = {} :: { Result }, output = {} :: { string } }
	-- The specs that returned a function, which has yet to be called.
	watcher.isUncalled = {} :: { [string]: boolean? }
	local files: { [string]: Entry } = {}
	local current: Entry? = nil
	-- Some harnesses skip a test by raising from a function named `skip`. The code under test may have one too, so
	-- the harness has to give it to the test, or to print next that the test was skipped.
	local perhapsSkipped: Entry? = nil
	local partial, detailsLeft, hasBodies = "", 0, false
	-- A wrapper may be given other globals, so it uses none.
	local xpcall, error, clock, getfenv, setfenv = xpcall, error, os.clock, getfenv, setfenv
	local find, lower = string.find, string.lower
	local describe, traceback, info, rawequal, type = Failure.describe, debug.traceback, debug.info, rawequal, type

	local function add(kind: any, name: string, line: number, parent: Entry?): Entry
		local entry: Entry =
			{ kind = kind, name = name, line = line, parent = parent, state = "declared", ms = 0, output = {} }
		table.insert(watcher.entries, entry)
		return entry
	end

	local function groupOf(path: string): Entry?
		if path ~= script and files[path] == nil then
			files[path] = add("group", path, 0)
		end
		return files[path]
	end

	local function tell(entry: Entry, failure: Types.Failure?)
		local names, parent = { entry.name }, entry.parent
		while parent do
			table.insert(names, 1, parent.name)
			parent = parent.parent
		end
		onResult(names, entry.ms, failure)
	end

	local function wrap(entry: Entry, body: Body): Body
		local isSkipped, given = false, nil :: any
		local function wasGiven(fn: any): boolean
			return rawequal(given, fn) or (type(given) == "table" and rawequal(given.skip, fn))
		end
		local function note(thrown: any): any
			local source, name, raiser = info(3, "snf")
			-- BoatTEST's has no name.
			isSkipped = (name == "skip" or find(lower(source or ""), "boattest") ~= nil) and wasGiven(raiser)
			perhapsSkipped = if name == "skip" and entry.failure == nil then entry else nil
			entry.failure = entry.failure or if isSkipped then nil else describe(thrown, traceback(nil, 2))
			return thrown
		end
		local function leave(outer: Entry?, began: number, ok: boolean, ...: any): ...any
			current, entry.state, entry.ms = outer, "ended", (clock() - began) * 1000
			if isSkipped then
				entry.state = "skipped"
				error((...), 0)
			elseif not ok then
				entry.failure = entry.failure or describe((...))
			elseif (...) == false and entry.kind == "test" then
				local line: Printed.Line = { kind = "fail", text = entry.name, isWeak = true }
				table.insert(watcher.results, { line = line, during = entry, whole = "the test returned false" })
			end
			if entry.kind == "test" then
				local last = watcher.results[#watcher.results]
				local isAccused = last and last.during == entry and last.line.kind == "fail"
				tell(entry, entry.failure or if isAccused then Failure.error(last.whole) else nil)
			end
			if not ok then
				error((...), 0)
			end
			return ...
		end
		local function wrapper(...: any): ...any
			local outer = current
			given, perhapsSkipped = ..., nil
			current, entry.state, watcher.isUncalled[entry.name] = entry, "running", nil
			hasBodies = hasBodies or entry.kind == "test"
			if reflects then
				setfenv(body, getfenv(wrapper))
			end
			return leave(outer, clock(), xpcall(body, note, ...))
		end
		return if reflects then setfenv(wrapper, getfenv(body)) :: any else wrapper
	end

	local function declare(kind: string, name: string, path: string, line: number, body: Body): Body
		-- A spec may hand its function to the harness, which then calls that and not what the spec returned.
		watcher.isUncalled[path] = nil
		local parent = current
		if parent then
			parent.hasChildren = true
		end
		parent = if parent and parent.kind ~= "export" then parent else groupOf(path)
		local entry = add(kind, name, if path == script then line else 0, parent)
		entry.declaration = `{parent and parent.declaration or ""}\n{path}:{line} {name}`
		return wrap(entry, body)
	end

	-- Stands between a declaration and its arguments; `TestMarks` puts the calls in.
	function watcher.mark(kind: string, path: string, line: number, ...: any): ...any
		local arguments, name: string? = table.pack(...), nil
		local field, record = string.match(kind, "^%.(.*)"), arguments[1]
		-- A record that a test makes is its fixture.
		if field and (current == nil or current.kind ~= "test") then
			record[field] = declare("test", record.name or record.Name, path, line, record[field])
		end
		for index = 1, arguments.n do
			local value = arguments[index]
			if name and type(value) == "function" then
				arguments[index] = declare(kind, name, path, line, value)
				break
			end
			name = name or if type(value) == "string" then value else nil
		end
		return table.unpack(arguments, 1, arguments.n)
	end

	local function wrapCases(path: string, cases: { [any]: any }, depth: number)
		local name = if depth > 0 then rawget(cases, "name") or rawget(cases, "Name") or rawget(cases, 1) else nil
		for key, value in next, cases do
			if type(value) == "table" and depth < 2 and (type(key) == "number" or key == "tests" or key == "cases") then
				wrapCases(path, value, depth + 1)
			elseif type(value) == "function" and not table.isfrozen(cases) and not isHook(tostring(key)) then
				local entry = add("export", if type(name) == "string" then name else tostring(key), 0, groupOf(path))
				cases[key] = wrap(entry, value)
			end
		end
	end

	-- Watches the load of a spec, and then the functions that it returns.
	function watcher.load(path: string, load: () -> any): any
		local entry, outer = add("export", path, 0), current
		local function note(thrown: any): any
			entry.failure = describe(thrown, traceback(nil, 2))
			return thrown
		end
		local declared = #watcher.entries
		local ok, value = xpcall(load, note)
		current, entry.state, entry.hasChildren = outer, "ended", #watcher.entries > declared
		if not ok then
			error(value, 0)
		elseif type(value) == "function" then
			watcher.isUncalled[path] = true
			return wrap(entry, value)
		elseif type(value) == "table" and not entry.hasChildren then
			wrapCases(path, value, 0)
			entry.hasChildren = #watcher.entries > declared
		end
		return value
	end

	function watcher.write(text: string)
		local during = current
		table.insert(if during and during.kind == "test" then during.output else watcher.output, text)
		local lines = string.split(partial .. text, "\n")
		partial = string.sub(table.remove(lines) :: string, 1, 1000)
		for _, coloured in lines do
			local whole = string.gsub(coloured, "\27%[[%d;]*m", "")
			local skipped = perhapsSkipped
			perhapsSkipped = nil
			if skipped and string.find(whole, "^%A*SKIP") then
				skipped.state, skipped.failure = "skipped", nil
				continue
			end
			local line = Printed(whole) or (if during then nil else caughtError(whole, script))
			local last = watcher.results[#watcher.results]
			if line then
				table.insert(watcher.results, { line = line, during = during, whole = whole })
				detailsLeft = if line.kind == "fail" then MAX_DETAIL_LINES else 0
				if not hasBodies and line.kind ~= "summary" and not line.isWeak then
					onResult({ line.text }, 0, if line.kind == "fail" then Failure.error(whole) else nil)
				end
			elseif detailsLeft > 0 and string.find(whole, "^%s+%S") then
				last.whole ..= `\n{whole}`
				detailsLeft -= 1
			else
				detailsLeft = 0
			end
		end
	end

	function watcher.isInTest(): boolean
		return current ~= nil and current.kind == "test"
	end

	-- Whether the script may have work left in other threads.
	function watcher.isUnfinished(): boolean
		for _, entry in watcher.entries do
			if entry.kind == "test" and entry.state ~= "ended" and entry.state ~= "skipped" then
				return true
			end
		end
		return #watcher.entries + #watcher.results == 0
	end

	-- Whether the last result is a count, and no test is left.
	function watcher.hasSummedUp(): boolean
		local last = watcher.results[#watcher.results]
		return last ~= nil and last.line.kind == "summary" and not watcher.isUnfinished()
	end

	return watcher
end

export type Watcher = typeof(Watcher.new(...))

return Watcher
