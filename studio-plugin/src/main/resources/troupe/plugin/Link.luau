--!strict
--# selene: allow(undefined_variable)
-- Requests to a bridge, as `dev.troupe.backend.studio.bridge.SignedMessage` describes them. The plugin runs code that it is
-- sent, so a reply that does not prove the secret is treated as no reply.

local EncodingService = game:GetService("EncodingService")
local HttpService = game:GetService("HttpService")

local Budget = require(script.Parent.Budget)

export type Settings = { version: string, secret: string, firstPort: number, ports: number, debug: boolean }

-- Each reply describes the bridge. The other fields are for a session, and the last two for its poll.
export type Reply = {
	bridge: string,
	pid: number,
	projects: { { name: string, path: string } },
	status: string,
	order: number,
	job: number,
}

export type Fields = { [string]: string | number | boolean }

export type Link = {
	settings: Settings,
	-- Returns the reply's fields and its payload, or else nil and the reason.
	call: (port: number, path: string, fields: Fields, payload: string?) -> (Reply?, string),
}

local function sha256(text: string): string
	return EncodingService:ComputeStringHash(text, Enum.HashAlgorithm.Sha256)
end

local function masked(key: string, mask: number): string
	return (
		string.gsub(key, ".", function(byte: string)
			return string.char(bit32.bxor(string.byte(byte), mask))
		end)
	)
end

local function hex(bytes: string): string
	return string.format(string.rep("%02x", #bytes), string.byte(bytes, 1, -1))
end

local Link = {}

function Link.new(settings: Settings): Link
	local spend = Budget.new()
	-- The secret is 64 bytes long, which is one block of SHA-256, so HMAC needs no padding.
	local inner, outer = masked(settings.secret, 0x36), masked(settings.secret, 0x5c)

	local function proof(text: string): string
		return hex(sha256(outer .. sha256(inner .. text)))
	end

	local function call(port: number, path: string, fields: Fields, payload: string?): (Reply?, string)
		spend()
		fields.nonce = HttpService:GenerateGUID(false)
		local message = `{HttpService:JSONEncode(fields)}\n{payload or ""}`
		local signed = proof(`{port}{path}\n{message}`)
		local ok, response = pcall(HttpService.RequestAsync, HttpService, {
			Url = `http://127.0.0.1:{port}{path}`,
			Method = "POST",
			Headers = { ["Content-Type"] = "application/octet-stream" },
			Body = `{signed}\n{message}`,
		})
		if not ok or not response.Success then
			return nil, if ok then `HTTP {response.StatusCode}` else tostring(response)
		end
		local claimed, reply = string.match(response.Body, "^ *(%x+)\n(.*)$")
		if reply == nil or claimed ~= proof(`{signed}\n{reply}`) then
			return nil, "the reply did not prove the secret"
		end
		local head, rest = string.match(reply, "^([^\n]*)\n(.*)$")
		return HttpService:JSONDecode(head :: string), rest :: string
	end

	return { settings = settings, call = call }
end

return Link
