--!strict
-- Base64, with padding.

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local Base64 = {}

function Base64.encode(bytes: string): string
	return (
		string.gsub(bytes, "..?.?", function(group)
			local bits, digits = string.unpack(">I3", group .. "\0\0"), ""
			for place = 0, #group do
				local digit = bit32.extract(bits, 18 - 6 * place, 6) + 1
				digits ..= string.sub(DIGITS, digit, digit)
			end
			return digits .. string.rep("=", 3 - #group)
		end)
	)
end

-- Nil if the text is not Base64.
function Base64.decode(text: string): string?
	local digits = string.match(text, "^([%w+/]*)=?=?$")
	return digits
		and string.gsub(digits, "..?.?.?", function(group)
			local bits = 0
			for place = 1, #group do
				local digit = string.find(DIGITS, string.sub(group, place, place), 1, true) :: number
				bits += bit32.lshift(digit - 1, 24 - 6 * place)
			end
			return string.sub(string.pack(">I3", bits), 1, #group - 1)
		end)
end

return Base64
