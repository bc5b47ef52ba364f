--!strict
-- Values as Jest prints them, which stored snapshots have to match to the byte.

local Asymmetric = require("@troupe/jest/asymmetric")
local Bytes = require("@troupe/bytes")
local Values = require("@troupe/jest/values")

-- As Jest's serializers expect it.
export type Config = { [string]: any }
export type Printer = (value: any, config: Config, indentation: string, depth: number, refs: { any }) -> string

local BRIEF_DEPTH = 10

local printValue: Printer

local function block(lines: { string }, config: Config, indentation: string): string
	if #lines == 0 then
		return "{}"
	elseif config.min then
		return `\{{table.concat(lines, ", ")}}`
	end
	local inner = `\n{indentation}{config.indent}`
	return `\{{inner}{table.concat(lines, `,{inner}`)},\n{indentation}}`
end

local function list(items: { any }, config: Config, indentation: string, depth: number, refs: { any }): string
	local lines, inner = {}, indentation .. config.indent
	for index = 1, #items do
		if index > config.maxWidth then
			lines[index] = "…"
			break
		end
		lines[index] = if items[index] == nil then "" else printValue(items[index], config, inner, depth, refs)
	end
	return block(lines, config, indentation)
end

local function entries(value: any, sign: string, config: Config, indentation: string, depth: number, refs: { any })
	local keys, lines, inner = {}, {}, indentation .. config.indent
	for key in next, value do
		table.insert(keys, key)
	end
	local compareKeys = config.compareKeys
	table.sort(keys, function(a, b)
		return if compareKeys then compareKeys(a, b) < 0 else type(a) .. tostring(a) < type(b) .. tostring(b)
	end)
	for index, key in keys do
		lines[index] = printValue(key, config, inner, depth, refs)
			.. sign
			.. printValue(value[key], config, inner, depth, refs)
	end
	return block(lines, config, indentation)
end

local function sharedEntries(value: any, config: Config, indentation: string, depth: number, refs: { any }): string
	if table.find(refs, value) then
		return "[Circular]"
	end
	local items = {}
	-- selene: allow(manual_table_clone)
	for key, item in value do
		items[key] = item
	end
	return entries(items, ": ", config, indentation, depth + 1, { value, table.unpack(refs) })
end

local function scalar(value: any, config: Config): string
	local kind = config.typeof(value)
	if kind == "string" then
		return `"{if config.escapeString then string.gsub(value, '[\\"]', "\\%0") else value}"`
	elseif kind == "function" then
		local name = debug.info(value, "n")
		return if config.printFunctionName
			then `[Function {if name == "" then "anonymous" else name}]`
			else "[Function]"
	elseif kind == "DateTime" then
		return string.format("%s.%03dZ", string.sub(value:ToIsoDate(), 1, -2), value.UnixTimestampMillis % 1000)
	elseif kind == "buffer" then
		return Bytes.ofBuffer(value)
	elseif kind == "Instance" then
		return value.ClassName
	end
	return if kind == type(value) then tostring(value) else `{kind}({value})`
end

local function byPlugin(plugin: any, value: any, config: Config, indentation: string, depth: number, refs: { any })
	local printed
	if plugin.serialize then
		printed = plugin.serialize(value, config, indentation, depth, refs, printValue)
	else
		local inner = indentation .. config.indent
		printed = plugin.print(value, function(child: any)
			return printValue(child, config, indentation, depth, refs)
		end, function(text: string)
			return inner .. string.gsub(text, "\n", "\n" .. inner)
		end, { edgeSpacing = config.spacingOuter, min = config.min, spacing = config.spacingInner })
	end
	return if type(printed) == "string" then printed else error(`a serializer returned {typeof(printed)}, not text`, 0)
end

local function mockFunction(mock: any, config: Config, indentation: string, depth: number, refs: { any }): string
	local name, records = mock.getMockName(), { calls = mock.mock.calls, results = mock.mock.results }
	local label = if name == "jest.fn()" then "[MockFunction]" else `[MockFunction {name}]`
	return if #records.calls == 0 then label else `{label} {entries(records, ": ", config, indentation, depth, refs)}`
end

local function matcher(value: any, config: Config, indentation: string, depth: number, refs: { any }): string
	local label, sample = value:toAsymmetricMatcher(), value.sample
	if sample == nil then
		return label
	elseif string.find(label, "^Array") then
		return `{label} {list(sample, config, indentation, depth + 1, refs)}`
	elseif string.find(label, "^Object") then
		return `{label} {entries(sample, ": ", config, indentation, depth + 1, refs)}`
	end
	return `{label} {printValue(sample, config, indentation, depth, refs)}`
end

local function container(value: any, config: Config, indentation: string, depth: number, refs: { any }): string
	local class = Values.classOf(value)
	if class == "error" then
		return `[{value}]`
	elseif class == "regexp" then
		return if config.escapeRegex
			then (string.gsub(tostring(value), "[\\^$*+?.()|[%]{}]", "\\%0"))
			else tostring(value)
	elseif table.find(refs, value) then
		return "[Circular]"
	elseif depth >= config.maxDepth then
		return if class == "set" then "[Set]" else "[Table]"
	end
	local within = table.clone(refs)
	table.insert(within, value)
	if config.callToJSON and Values.hasMethod(value, "toJSON") then
		return printValue(value:toJSON(), config, indentation, depth + 1, within)
	elseif class == "set" then
		return `Set {list(value._array, config, indentation, depth + 1, within)}`
	elseif class == "map" then
		return `Map {entries(value._map, " => ", config, indentation, depth + 1, within)}`
	end
	-- Jest takes any table with a first item for a list, and leaves out its other keys.
	return (if config.printBasicPrototype and not config.min then "Table " else "")
		.. if #value > 0
			then list(value, config, indentation, depth + 1, within)
			else entries(value, ": ", config, indentation, depth + 1, within)
end

function printValue(value, config, indentation, depth, refs)
	for _, plugin in config.plugins do
		if plugin.test(value) then
			return byPlugin(plugin, value, config, indentation, depth, refs)
		end
	end
	if config.session and config.typeof(value) == "Instance" then
		local lines = require("@troupe/jest/instances")(value, config, indentation, depth, refs, printValue)
		return if lines
			then `{value.ClassName} {block(lines, config, indentation)}`
			else `"{value.Name}" [{value.ClassName}]`
	elseif config.session and config.typeof(value) == "SharedTable" then
		return `SharedTable {sharedEntries(value, config, indentation, depth, refs)}`
	elseif type(value) ~= "table" then
		return scalar(value, config)
	elseif rawget(value, "$$typeof") and require("@troupe/jest/markup").test(value) then
		return byPlugin(require("@troupe/jest/markup"), value, config, indentation, depth, refs)
	end
	local printer: Printer = if Values.isMock(value)
		then mockFunction
		elseif Asymmetric.isOurs(value) then matcher
		else container
	return printer(value, config, indentation, depth, refs)
end

local function format(value: any, options: Config): string
	local config: Config = {
		callToJSON = true,
		escapeString = true,
		maxDepth = math.huge,
		maxWidth = math.huge,
		printBasicPrototype = true,
		plugins = {},
		typeof = typeof,
	}
	for key, option in options do
		config[key] = option
	end
	config.indent = if config.min then "" else string.rep(" ", config.indent or 2)
	config.spacingInner, config.spacingOuter = if config.min then " " else "\n", if config.min then "" else "\n"
	return printValue(value, config, "", 0, {})
end

local Pretty = {}

-- On one line, for a title or a message.
function Pretty.brief(value: any, maxDepth: number?): string
	return format(value, { min = true, printFunctionName = true, maxDepth = maxDepth or BRIEF_DEPTH })
end

-- `options` are those of `snapshotFormat`, with `plugins`, the `session` and the host's `typeof`.
function Pretty.snapshot(value: any, options: Config): string
	local withDefaults = table.clone(options)
	withDefaults.escapeRegex = options.escapeRegex ~= false
	return Bytes.valid((string.gsub(format(value, withDefaults), "\r\n?", "\n")))
end

return Pretty
