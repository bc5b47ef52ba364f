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

return Bytes
