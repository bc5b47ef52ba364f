--!strict
-- Writes events as JSON, for the backends that reach Java through text. `dev.troupe.backend.harness.Json`
-- reads it. Any value gives valid JSON, in valid UTF-8, on one line.

local MAX_DEPTH = 64
local REPLACEMENT = utf8.char(0xFFFD)

local ESCAPES: { [string]: string } = { ['"'] = '\\"', ["\\"] = "\\\\" }
for byte = 0, 31 do
	ESCAPES[string.char(byte)] = string.format("\\u%04x", byte)
end
ESCAPES["\n"], ESCAPES["\t"] = "\\n", "\\t"

-- Replaces each byte that is no part of a character.
local function asUtf8(text: string): string
	local parts, from = {}, 1
	while true do
		local _, bad = utf8.len(text, from)
		table.insert(parts, string.sub(text, from, if bad then bad - 1 else -1))
		if bad == nil then
			return table.concat(parts, REPLACEMENT)
		end
		from = bad + 1
	end
end

local function quoted(text: string): string
	if utf8.len(text) == nil then
		text = asUtf8(text)
	end
	return '"' .. string.gsub(text, '[%c"\\]', ESCAPES) .. '"'
end

-- A table with a first item, or with nothing, is a list. What JSON lacks becomes 0 or null.
local function encode(value: any, depth: number): string
	local kind = type(value)
	if kind == "string" then
		return quoted(value)
	elseif kind == "number" then
		return if value - value == 0 then tostring(value) else "0"
	elseif kind == "boolean" then
		return tostring(value)
	elseif kind ~= "table" or depth > MAX_DEPTH then
		return "null"
	end
	local parts = {}
	if rawlen(value) > 0 or next(value) == nil then
		for index = 1, rawlen(value) do
			parts[index] = encode(rawget(value, index), depth + 1)
		end
		return "[" .. table.concat(parts, ",") .. "]"
	end
	for key, item in next, value do
		table.insert(parts, quoted(tostring(key)) .. ":" .. encode(item, depth + 1))
	end
	return "{" .. table.concat(parts, ",") .. "}"
end

local Json = {}

function Json.encode(value: any): string
	return encode(value, 0)
end

-- The arguments of `emit` or `ask`, nils included, as one list.
function Json.message(kind: string, ...: any): string
	local text = '["' .. kind .. '"'
	for index = 1, select("#", ...) do
		text ..= "," .. encode((select(index, ...)), 0)
	end
	return text .. "]"
end

return Json
