--!strict
--# selene: allow(undefined_variable)
-- Runs Troupe's tests in the open place.

local CoreGui = game:GetService("CoreGui")
local RunService = game:GetService("RunService")

-- Studio loads plugins again in each side of a play test.
if not RunService:IsEdit() then
	return
end

local Controller = require(script.Controller)
local Link = require(script.Link)
local Panel = require(script.Panel)

-- A Studio that Troupe launched is busy with one script and about to quit, so it must take no jobs.
local LAUNCHED = "TroupeLaunched"

local version, secret, firstPort, ports, mode = table.unpack(string.split(script.Settings.Value, " "))
local controller = Controller.new(
	plugin,
	Link.new({
		version = version,
		secret = secret,
		firstPort = tonumber(firstPort) :: number,
		ports = tonumber(ports) :: number,
		debug = mode == "debug",
	})
)

plugin.Unloading:Connect(controller.stop)
CoreGui.ChildAdded:Connect(function(child)
	if child.Name == LAUNCHED then
		controller.stop()
	end
end)
if not CoreGui:FindFirstChild(LAUNCHED) then
	controller.start()
end
controller.watch(Panel.new(plugin, controller))
