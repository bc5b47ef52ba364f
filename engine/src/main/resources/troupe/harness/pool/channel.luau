--!strict
-- The process's side of its pipes. Each message to Java is a line: the mark, then a JSON list.

local Json = require("@troupe/json")
local Pool = require("@troupe/pool/types")

-- The events that no user code follows, which can wait for the next one that some does.
local CAN_WAIT = { spec = true, group = true, test = true, pass = true, fail = true, skip = true, done = true }

local FILLER_BYTES = 16 * 1024

local Channel = {}

function Channel.new(runtime: Pool.Runtime, mark: string)
	local channel = {}
	local write, encode = runtime.write, Json.message
	local lines: { string } = {}
	local separator = "\n" .. mark
	local filler = mark .. encode("filler") .. string.rep(" ", FILLER_BYTES)

	function channel.emit(kind: string, ...: any)
		table.insert(lines, encode(kind, ...))
		if not CAN_WAIT[kind] then
			local text = mark .. table.concat(lines, separator)
			table.clear(lines)
			write(text)
		end
	end

	-- A full pipe is the one thing that makes a process sleep without yielding.
	local function rest()
		write(filler)
	end

	function channel.receive(): any
		return runtime.read(rest)
	end

	-- Puts a question to Java, and returns its reply.
	function channel.ask(...: any): any
		-- Nothing may be sent before this, or the reply would be taken for the next message.
		if not (runtime.readNow or coroutine.isyieldable()) then
			error(
				"on Lute, a metamethod or a callback cannot wait for Troupe, as it must to find an Instance or a computed path; require by a literal path, or use another backend",
				0
			)
		elseif runtime.beforeRead then
			runtime.beforeRead()
		end
		channel.emit("ask", ...)
		return assert((runtime.readNow or runtime.read)(rest), "Troupe has gone")
	end

	return channel
end

export type Channel = typeof(Channel.new(...))

return Channel
