--!strict
-- One process of the baseline: `lune run lunit_baseline.luau list|run MODULE...`, in a compiled package.
-- It does the least that the Lunit Test Explorer's method needs, so the baseline errs on the fast side.

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local process = require("@lune/process")
local task = require("@lune/task")

local paths: { [any]: string }, scripts: { [string]: any }, loaded: { [any]: any } = {}, {}, {}

local function scriptAt(path: string): any
	if scripts[path] == nil then
		local function child(_: any, name: string): any
			return scriptAt(`{path}/{name}`)
		end
		scripts[path] = setmetatable({ ClassName = "ModuleScript", WaitForChild = child }, {
			__index = function(_, key)
				return if key == "Parent" then scriptAt(string.match(path, "^(.*)/") or ".") else child(nil, key)
			end,
		})
		paths[scripts[path]] = path
	end
	return scripts[path]
end

local game = {
	GetService = function()
		return {}
	end,
}

local function load(module: any): any
	for _, ending in (if loaded[module] == nil then { ".luau", ".lua", "/init.luau" } else {}) :: { string } do
		local file = paths[module] .. ending
		if fs.isFile(file) then
			local chunk = luau.load(`local script, require, game, task, _G = ... {fs.readFile(file)}`)
			loaded[module] = chunk(module, load, game, task, _G)
			break
		end
	end
	return loaded[module]
end

local runtime = load(scriptAt("./node_modules/roblox-ts/include/RuntimeLib"))
function runtime.getModule(_: any, scope: string, name: string): any
	return scriptAt(`./node_modules/{scope}/{name}`)
end

local context = scriptAt(".")
local lunit = runtime.import(context, scriptAt("./node_modules/@rbxts/lunit/out"))
local function ignore() end

for index = 2, #process.args do
	local class = runtime.import(context, scriptAt(`./{process.args[index]}`))
	if process.args[1] == "run" then
		local reporter = { onTestStart = ignore, onTestEnd = ignore, output = ignore }
		for _, result in
			lunit.TestRunner:fromClasses({ class }):run({ reporter = reporter }):expect().tests[class].tests
		do
			print(if result.passed then "passed" else "failed")
		end
	end
end
