--!strict
-- Bytes as text that can be stored, and in which values that differ never read the same.

local Bytes = {}

local function escape(character: string): string
	return string.format("\\%03d", string.byte(character))
end

-- Escapes the bytes that are not UTF-8.
function Bytes.valid(text: string): string
	local parts, from = {}, 1
	while true do
		local _, invalid = utf8.len(text, from)
		if invalid == nil then
			table.insert(parts, string.sub(text, from))
			return table.concat(parts)
		end
		table.insert(parts, `{string.sub(text, from, invalid - 1)}\\{string.byte(text, invalid)}`)
		from = invalid + 1
	end
end

-- The Luau that would make the same buffer.
function Bytes.ofBuffer(value: buffer): string
	return `buffer.fromstring("{(string.gsub(buffer.tostring(value), '[%c"\\\128-\255]', escape))}")`
end

local ROW_BYTES = 16

-- The first `most` rows of a buffer in hexadecimal, each after its offset, for a diff.
function Bytes.rowsOf(value: buffer, most: number): { string }
	local rows, length = {}, buffer.len(value)
	for offset = 0, math.min(length, most * ROW_BYTES) - 1, ROW_BYTES do
		local count = math.min(ROW_BYTES, length - offset)
		local text = buffer.readstring(value, offset, count)
		table.insert(rows, string.format("%5d:" .. string.rep(" %02x", count), offset, string.byte(text, 1, count)))
	end
	return rows
end

-- Where two buffers first differ and what each holds there, or nil if they hold the same.
function Bytes.difference(received: buffer, expected: buffer): string?
	local function at(value: buffer, offset: number): string
		return if offset < buffer.len(value) then string.format("0x%02x", buffer.readu8(value, offset)) else "its end"
	end
	local shared, offset = math.min(buffer.len(received), buffer.len(expected)), 0
	while offset < shared and buffer.readu8(received, offset) == buffer.readu8(expected, offset) do
		offset += 1
	end
	local wanted, found = at(expected, offset), at(received, offset)
	return if wanted == found then nil else `offset {offset}: expected {wanted}, received {found}`
end

return Bytes
