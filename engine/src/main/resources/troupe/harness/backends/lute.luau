--!strict
-- The file that `lute run` is given: Lute as a `Runtime` of `pool/types.luau`.

local io = require("@lute/io")
local json = require("@std/json")
local luau = require("@lute/luau")

local import = require
local unread = ""

local runtime = { name = "lute", write = print, compile = luau.compile, load = luau.load, standard = _G }

-- Lute marks the objects that it parses with a key that is not a string.
local function plain(value: any): any
	if type(value) ~= "table" then
		return if value == json.null then nil else value
	end
	local copy = {}
	for key, item in value do
		if type(key) == "string" or type(key) == "number" then
			copy[key] = plain(item)
		end
	end
	return copy
end

-- A read gives whatever has arrived, which may be part of a line. Java sends one line at a time.
function runtime.read(): any
	while string.sub(unread, -1) ~= "\n" do
		local ok, more = pcall(io.read)
		if not ok or more == "" then
			return nil
		end
		unread ..= more
	end
	local line = unread
	unread = ""
	return plain(json.deserialize(line))
end

function runtime.library(id: string): any
	return import(id)
end

local greeting = runtime.read()
if greeting then
	luau.load(luau.compile(greeting.start), greeting.name, table.clone(_G))(runtime, greeting)
end
