--!strict
-- Values on their way to and from a web service, which keeps them as JSON.

local Json = require("@troupe/roblox/json")
local Roblox = require("@troupe/roblox/types")

local SCALARS = { boolean = true, buffer = true, number = true }

local Storable = {}

-- JSONEncode would quietly drop or blank what this refuses.
local function survives(value: any, open: { [any]: boolean? }): boolean
	if type(value) == "string" then
		return utf8.len(value) ~= nil
	elseif type(value) ~= "table" then
		return SCALARS[type(value)] == true
	elseif open[value] then
		return false
	end
	open[value] = true
	local length, count = rawlen(value), 0
	for key, item in next, value do
		count += 1
		local isKey = type(key) == "number" or (length == 0 and type(key) == "string" and survives(key, open))
		if not (isKey and survives(item, open)) or (length > 0 and rawget(value, count) == nil) then
			return false
		end
	end
	open[value] = nil
	return true
end

-- Nil if the value cannot be stored whole.
function Storable.encode(realm: Roblox.Realm, value: any): string?
	return if survives(value, {}) then Json.encode(value, realm.session.backend.ask) else nil
end

function Storable.decode(realm: Roblox.Realm, json: string?): any
	return json and Json.decode(json, realm.session.backend.ask)
end

-- The engine's word for a value in its errors.
function Storable.kindOf(realm: Roblox.Realm, value: any): string
	if type(value) == "table" then
		return if rawlen(value) > 0 then "Array" else "Dictionary"
	end
	return if type(value) == "number" then "double" else realm.typeof(value)
end

return Storable
