--!strict
-- A userdata in one of lest's snapshots. lest itself writes only the name of its type.

local Bytes = require("@troupe/bytes")
local Session = require("@troupe/session")

return function(session: Session.Session, value: any): string
	local typeOf: (any) -> string = session.host.typeof or typeof
	local kind, text = typeOf(value), Bytes.valid(tostring(value))
	if kind == "Instance" or kind == "SharedTable" then
		return require("@troupe/jest/pretty").snapshot(value, { typeof = typeOf, session = session })
	elseif string.find(text, ": 0x%x+$") then
		-- An address changes from run to run.
		return `<{kind}>`
	end
	-- Where a Vector3 is a native vector, it is written bare, and a snapshot must suit every backend.
	return if kind == "Vector3" then text else `{kind}({text})`
end
