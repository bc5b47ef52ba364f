--!strict
-- Stands in for an open Studio: `open.luau PLACE PLUGIN SETTINGS PORT...` loads the installed plugin, whose
-- requests reach only the given ports. It then obeys these lines of its input, and prints what it is asked:
--   click NAME [ROW]   presses a button of the panel, or "toolbar"
--   panel              prints the panel's visible text
--   eval CODE          runs CODE as the command bar would, and prints its result

local fs = require("@lune/fs")
local process = require("@lune/process")
local roblox: any = require("@lune/roblox")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

local Engine = require("./engine")
local Http = require("./http")

local placeFile, pluginFile, settingsFile = process.args[1], process.args[2], process.args[3]
local engine = Engine.new({ place = placeFile, write = print, canCompile = true })
local globals, method, Instance = engine.globals, roblox.implementMethod, roblox.Instance
local widget, toolbarButton

local signals = {}
local function signalOf(instance: any, name: string)
	signals[instance] = signals[instance] or {}
	signals[instance][name] = signals[instance][name] or Engine.signal()
	return signals[instance][name]
end
local EVENTS = { Plugin = "Unloading", PluginToolbarButton = "Click", GuiButton = "Activated", CoreGui = "ChildAdded" }
for className, event in EVENTS do
	roblox.implementProperty(className, event, function(instance)
		return signalOf(instance, event)
	end)
end
method("Instance", "GetPropertyChangedSignal", signalOf)

local saved = if fs.isFile(settingsFile) then serde.decode("json", fs.readFile(settingsFile)) else {}
method("Plugin", "GetSetting", function(_, key)
	return saved[key]
end)
method("Plugin", "SetSetting", function(_, key, value)
	assert(not string.find(key .. value, "\\"), "a backslash corrupts the settings")
	saved[key] = value
	fs.writeFile(settingsFile, serde.encode("json", saved))
end)
method("Plugin", "CreateToolbar", function()
	return Instance.new("PluginToolbar")
end)
method("PluginToolbar", "CreateButton", function()
	toolbarButton = Instance.new("PluginToolbarButton")
	return toolbarButton
end)
method("PluginToolbarButton", "SetActive", function() end)
method("Plugin", "CreateDockWidgetPluginGuiAsync", function(_, _, isEnabled)
	widget = Instance.new("DockWidgetPluginGui")
	widget.Enabled = isEnabled
	return widget
end)
globals.DockWidgetPluginGuiInfo = {
	new = function(_, isEnabled)
		return isEnabled
	end,
}
function globals.settings()
	return { Studio = { Theme = {
		GetColor = function()
			return roblox.Color3.new(0.5, 0.5, 0.5)
		end,
	} } }
end

globals.requestTimes = Http.implement(table.move(process.args, 4, #process.args, 1, {}))

local main = roblox.deserializeModel(fs.readFile(pluginFile))[1]
engine.run(main.Source, main.Name, { script = main, plugin = Instance.new("Plugin") })

local commands = {}

function commands.click(words: string): string
	local name, row = string.match(words, "^(%S+) ?(.*)$")
	if name == "toolbar" then
		signalOf(toolbarButton, "Click").fire()
	else
		local button = (if row == "" then widget else widget:FindFirstChild(row, true)):FindFirstChild(name, true)
		assert(widget.Enabled and button.Visible, "that button cannot be seen")
		signalOf(button, "Activated").fire()
	end
	return "clicked"
end

function commands.panel(): string
	local texts = { if widget.Enabled then "open" else "closed" }
	local function read(item: any)
		if item:IsA("TextLabel") or item:IsA("TextButton") then
			table.insert(texts, (string.gsub(item.Text, "\n", " ")))
		end
		local shown = {}
		for _, child in item:GetChildren() do
			if child:IsA("GuiObject") and child.Visible then
				table.insert(shown, child)
			end
		end
		table.sort(shown, function(left, right)
			return left.LayoutOrder < right.LayoutOrder
		end)
		for _, child in shown do
			read(child)
		end
	end
	read(widget)
	return table.concat(texts, " | ")
end

function commands.eval(code: string): string
	return tostring((engine.run(code, "CommandBar")))
end

while true do
	local command, rest = string.match(stdio.readLine(), "^(%w+) ?([^\n]*)")
	if command == nil then
		process.exit(0)
	end
	print(`> {select(2, pcall(commands[command], rest))}`)
end
