--!strict
-- What Jest makes of a value. The classes of LuauPolyfill are known by their shape, since the copy
-- that a project uses, if any, is its own.

local Values = {}

local function index(holder: any, key: any): any
	return holder[key]
end

-- `holder[key]`, or nil where a strict table, an Instance or a plain value would raise.
function Values.read(holder: any, key: any): any
	if type(holder) == "table" and getmetatable(holder) == nil then
		return holder[key]
	end
	local ok, value = pcall(index, holder, key)
	return if ok then value else nil
end

function Values.hasMethod(value: any, name: string): boolean
	return type(value) == "table" and type(Values.read(value, name)) == "function"
end

-- JavaScript's `Object.is`: NaN is itself, and 0 is not -0.
function Values.is(a: any, b: any): boolean
	if a == b then
		return a ~= 0 or 1 / a == 1 / b
	end
	return a ~= a and b ~= b
end

function Values.isArray(value: any): boolean
	if type(value) ~= "table" then
		return false
	end
	local count, length = 0, rawlen(value)
	for key in next, value do
		if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
			return false
		end
		count += 1
	end
	return count == length
end

function Values.isCallable(value: any): boolean
	local meta = type(value) ~= "string" and getmetatable(value)
	return type(value) == "function" or (type(meta) == "table" and rawget(meta, "__call") ~= nil)
end

function Values.isPromise(value: any): boolean
	return Values.hasMethod(value, "andThen")
end

function Values.isAsymmetric(value: any): boolean
	return Values.hasMethod(value, "asymmetricMatch")
end

function Values.isRegExp(value: any): boolean
	return Values.hasMethod(value, "test") and Values.hasMethod(value, "exec")
end

function Values.isMock(value: any): boolean
	return type(value) == "table" and rawget(value, "_isMockFunction") == true
end

-- The class of LuauPolyfill that a value belongs to, if any.
function Values.classOf(value: any): ("error" | "map" | "set" | "regexp")?
	if type(value) ~= "table" or getmetatable(value) == nil then
		return nil
	elseif rawget(value, "_array") and rawget(value, "_map") and Values.hasMethod(value, "has") then
		return if Values.hasMethod(value, "get") then "map" else "set"
	elseif rawget(value, "message") and rawget(value, "name") and rawget(value, "stack") then
		return "error"
	end
	return if Values.isRegExp(value) then "regexp" else nil
end

function Values.isInstanceOf(value: any, class: any): boolean
	local constructor, seen = Values.read(class, "new"), {}
	if type(value) == "table" and constructor ~= nil and Values.read(value, "new") == constructor then
		return true
	end
	while type(value) == "table" and not seen[value] do
		seen[value] = true
		local meta = getmetatable(value)
		value = type(meta) == "table" and Values.read(meta, "__index")
		if value == class then
			return true
		end
	end
	return false
end

-- Whether a Lua pattern or a RegExp finds anything. A colour code in a pattern stands for itself.
function Values.matches(text: string, pattern: any): boolean
	if type(pattern) == "string" then
		return string.find(text, (string.gsub(pattern, "\27%[", "\27%%["))) ~= nil
	end
	return not not pattern:test(text)
end

function Values.isClose(a: number, b: number, digits: number?): boolean
	return a == b or math.abs(a - b) < 10 ^ -(digits or 2) / 2
end

return Values
