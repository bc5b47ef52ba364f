--!strict
-- Values as text: for a message, for a snapshot, and over several lines for a diff.

local Bytes = require("@troupe/bytes")
local Equal = require("@troupe/equal")
local Types = require("@troupe/types")

local DISPLAY_DEPTH = 4
local DISPLAY_BYTES = 256
local EXPANDED_DEPTH = 64
local EXPANDED_ENTRIES = 20000
local PRINTED_DEPTH = 8
local PRINTED_ENTRIES = 500
local KEY_RANK: { [string]: number } = { boolean = 1, number = 2, string = 3 }

type Style = {
	-- A snapshot must come out the same on every run, so it refuses what would not. This writes its userdata.
	stable: ((value: any) -> string)?,
	expanded: boolean?,
	-- Whether a table with `__tostring` is shown as that says.
	printed: boolean?,
	maxDepth: number,
	entriesLeft: number,
	open: { [any]: boolean },
}

local Format = {}

local function precedes(a: any, b: any): boolean
	local rankA, rankB = KEY_RANK[type(a)] or 4, KEY_RANK[type(b)] or 4
	if rankA ~= rankB then
		return rankA < rankB
	elseif rankA == 1 then
		return b and not a
	end
	return if rankA == 4 then tostring(a) < tostring(b) else a < b
end

-- The raw keys of a table: booleans, then numbers, then strings, then the rest.
function Format.sortedKeys(value: { [any]: any }): { any }
	local keys = {}
	for key in next, value do
		table.insert(keys, key)
	end
	table.sort(keys, precedes)
	return keys
end

local function isName(key: any): boolean
	return type(key) == "string" and string.find(key, "^[A-Za-z_][A-Za-z0-9_]*$") ~= nil
end

local function render(value: any, style: Style, depth: number): string
	local kind = type(value)
	if kind == "string" then
		return Bytes.valid(string.format("%q", value))
	elseif kind == "buffer" and style.expanded then
		local indent = "\n" .. string.rep("  ", depth + 1)
		local rows = Bytes.rowsOf(value, style.entriesLeft)
		style.entriesLeft -= #rows
		return table.concat({ `buffer({buffer.len(value)})`, table.concat(rows, indent) }, indent)
	elseif kind == "buffer" and (style.stable or buffer.len(value) <= DISPLAY_BYTES) then
		return Bytes.ofBuffer(value)
	elseif kind == "userdata" and style.stable then
		return style.stable(value)
	elseif kind ~= "table" then
		return if style.stable and (kind == "function" or kind == "thread") then `<{kind}>` else tostring(value)
	end
	-- Jest's mocks and asymmetric matchers are tables whose fields would say nothing.
	local meta = getmetatable(value)
	if type(meta) == "table" and rawget(meta, "__troupeText") then
		return meta.__troupeText(value)
	elseif style.printed and not string.find(tostring(value), "^table: ") then
		return tostring(value)
	elseif style.open[value] then
		return if style.stable then error("a table that holds itself cannot be stored", 0) else "<cycle>"
	elseif depth >= style.maxDepth then
		return "{...}"
	end
	local keys = Format.sortedKeys(value)
	if #keys == 0 then
		return "{}"
	end
	local isList, entries = #value == #keys, {}
	style.open[value] = true
	for _, key in keys do
		if style.stable and KEY_RANK[type(key)] == nil then
			error(`a {typeof(key)} cannot be stored as a key; use strings, numbers or booleans`, 0)
		elseif style.entriesLeft == 0 then
			table.insert(entries, "...")
			break
		end
		style.entriesLeft -= 1
		local label = if isList then "" elseif isName(key) then `{key} = ` else `[{render(key, style, depth + 1)}] = `
		table.insert(entries, label .. render(rawget(value, key), style, depth + 1))
	end
	style.open[value] = nil
	if style.expanded then
		local indent = "\n" .. string.rep("  ", depth)
		return `\{{indent}  {table.concat(entries, `,{indent}  `)},{indent}}`
	end
	return `\{ {table.concat(entries, ", ")} }`
end

function Format.display(value: any): string
	return render(value, { maxDepth = DISPLAY_DEPTH, entriesLeft = math.huge, open = {} }, 0)
end

-- A table as `print` shows it on the roblox host.
function Format.printed(value: { [any]: any }): string
	local style: Style =
		{ expanded = true, printed = true, maxDepth = PRINTED_DEPTH, entriesLeft = PRINTED_ENTRIES, open = {} }
	return render(value, style, 0)
end

-- lest's snapshot text. Raises, with no position, if the value cannot be stored.
function Format.snapshot(value: any, userdata: (value: any) -> string): string
	return render(value, { stable = userdata, maxDepth = math.huge, entriesLeft = math.huge, open = {} }, 0)
end

local function expanded(value: any): string
	if type(value) == "string" and string.find(value, "\n", 1, true) and utf8.len(value) then
		return value
	end
	return render(value, { expanded = true, maxDepth = EXPANDED_DEPTH, entriesLeft = EXPANDED_ENTRIES, open = {} }, 0)
end

local function bytesDiffer(received: any, expected: any): string?
	local areBuffers = type(received) == "buffer" and type(expected) == "buffer"
	return if areBuffers then Bytes.difference(received, expected) else nil
end

local function describe(mismatch: Equal.Mismatch): string
	local steps = { "value" }
	for index = #mismatch.keys, 1, -1 do
		local key = mismatch.keys[index]
		table.insert(steps, if isName(key) then `.{key}` else `[{Format.display(key)}]`)
	end
	local bytes = bytesDiffer(mismatch.received, mismatch.expected)
	if bytes then
		return `{table.concat(steps)}, {bytes}`
	end
	local expected, received = Format.display(mismatch.expected), Format.display(mismatch.received)
	return `{table.concat(steps)}: expected {expected}, received {received}`
end

function Format.difference(received: any, expected: any, mismatch: Equal.Mismatch?): Types.Difference
	return {
		expected = expanded(expected),
		received = expanded(received),
		at = if mismatch and #mismatch.keys > 0 then describe(mismatch) else bytesDiffer(received, expected),
	}
end

return Format
