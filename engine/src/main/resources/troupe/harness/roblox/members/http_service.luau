--!strict
-- The parts of HttpService that need no network.

local Json = require("@troupe/roblox/json")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods, ask = {}, realm.session.backend.ask
	-- A generator of its own, so that a GUID neither follows nor disturbs `math.randomseed`.
	local random = realm.globals.Random.new()

	function methods.JSONEncode(_: Node, value: any)
		return Json.encode(value, ask)
	end

	function methods.JSONDecode(_: Node, text: any)
		return Json.decode(if text == nil then error("Argument 1 missing or nil", 0) else tostring(text), ask)
	end

	function methods.GenerateGUID(_: Node, inBraces: boolean?)
		local guid = string.gsub("xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx", "[xy]", function(slot)
			return string.format("%X", if slot == "x" then random:NextInteger(0, 15) else random:NextInteger(8, 11))
		end)
		return if inBraces == false then guid else `\{{guid}}`
	end

	function methods.UrlEncode(_: Node, text: string)
		return (
			string.gsub(text, "%W", function(character)
				return string.format("%%%02X", string.byte(character))
			end)
		)
	end

	return { HttpService = { methods = methods } }
end
