--!strict
-- The calls under way in a thread, and expressions in them.

local Debugger = require("@troupe/debugger/types")

-- An expression that loops must not freeze the session.
local EVALUATION_MS = 5000
local MAX_FRAMES = 200

local Frames = { HIDDEN = "troupe/harness/" }

local function isShown(source: string): boolean
	return source ~= "[C]" and string.sub(source, 1, #Frames.HIDDEN) ~= Frames.HIDDEN
end

-- The innermost call that is not the harness's own: how many calls enclose it, its module and its line.
function Frames.where(thread: thread): (number, string, number)
	local level = 0
	while not isShown(debug.info(thread, level, "s") or "") do
		level += 1
	end
	local module, line = debug.info(thread, level, "sl")
	local depth = 0
	while debug.info(thread, level + depth + 1, "l") do
		depth += 1
	end
	return depth, module, line
end

function Frames.of(vm: any, thread: thread, most: number?): { Debugger.Frame }
	local frames: { Debugger.Frame } = {}
	for level = 0, math.huge do
		local source, line, name, fn = debug.info(thread, level, "slnf")
		if source == nil or #frames == (most or MAX_FRAMES) then
			break
		elseif isShown(source) then
			local locals = vm.locals(thread, level)
			table.insert(
				frames,
				{ module = source, line = line, name = name, fn = fn, locals = locals, upvalues = vm.upvalues(fn) }
			)
		end
	end
	return frames
end

-- Gives what `pcall` would. The text is an expression, or else a statement.
function Frames.evaluate(vm: any, frame: Debugger.Frame, text: string): (boolean, any)
	local ok: boolean, chunk: any = pcall(loadstring :: any, `return {text}`, "=expression")
	if not ok then
		ok, chunk = pcall(loadstring :: any, text, "=expression")
	end
	if not ok then
		return false, chunk
	end
	local visible: { [string]: Debugger.Variable } = {}
	for _, scope in { frame.upvalues, frame.locals } do
		for _, variable in scope do
			visible[variable.name] = variable
		end
	end
	local globals = getfenv(frame.fn)
	local scope = setmetatable({}, {
		__index = function(_, name: string)
			return if visible[name] then visible[name].value else globals[name]
		end,
		__newindex = function(_, name: string)
			error(`the debugger cannot set the variable {name}, only the fields of a table or an Instance`, 0)
		end,
	})
	return vm.aside(EVALUATION_MS, setfenv(chunk :: any, scope :: any))
end

return Frames
