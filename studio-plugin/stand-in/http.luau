--!strict
-- HttpService.RequestAsync, with its documented limits. It writes HTTP itself, since Lune's own client
-- leaves the port out of the Host header.

local net: any = require("@lune/net")
local roblox: any = require("@lune/roblox")

local REQUESTS_PER_MINUTE = 500
local MAX_BODY_BYTES = 1024 * 1024

local function unchunked(body: string): string
	local parts, at = {}, 1
	repeat
		local digits, from = string.match(body, "^(%x+)\r\n()", at)
		local size = tonumber(assert(digits, "HttpError: ConnectionClosed"), 16) :: number
		table.insert(parts, string.sub(body, from :: any, from :: any + size - 1))
		at = from :: any + size + 2
	until size == 0
	return table.concat(parts)
end

local function exchange(port: string, path: string, request: any)
	local isConnected, socket = pcall(net.tcp.connect, "127.0.0.1", tonumber(port))
	assert(isConnected, "HttpError: ConnectFail")
	local lines = { `{request.Method} {path} HTTP/1.1`, `Host: 127.0.0.1:{port}`, "Connection: close" }
	for name, value in request.Headers do
		table.insert(lines, `{name}: {value}`)
	end
	socket:write(`{table.concat(lines, "\r\n")}\r\nContent-Length: {#request.Body}\r\n\r\n{request.Body}`)
	local parts = {}
	repeat
		local part = socket:read(65536)
		table.insert(parts, part)
	until part == nil or part == ""
	socket:close()
	local status, headers, body = string.match(table.concat(parts), "^HTTP/1%.1 (%d+)(.-)\r\n\r\n(.*)$")
	assert(status and headers and body, "HttpError: ConnectionClosed")
	return {
		Success = status == "200",
		StatusCode = tonumber(status),
		Body = if string.find(headers, "chunked") then unchunked(body) else body,
	}
end

local Http = {}

-- Only `ports` on loopback can be reached. Returns a list that grows by the time of each request.
function Http.implement(ports: { string }): { number }
	local times = {}
	roblox.implementMethod("HttpService", "RequestAsync", function(_, request)
		table.insert(times, os.clock())
		assert(
			os.clock() - (times[#times - REQUESTS_PER_MINUTE] or -math.huge) >= 60,
			"Number of requests exceeded limit"
		)
		assert(#request.Body <= MAX_BODY_BYTES, "Post data too large")
		local port, path = string.match(request.Url, "^http://127%.0%.0%.1:(%d+)(/.*)")
		assert(port and path and table.find(ports, port), "HttpError: ConnectFail")
		return exchange(port, path, request)
	end)
	return times
end

return Http
