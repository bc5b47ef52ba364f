--!strict
--# selene: allow(undefined_variable)
-- Runs Troupe's tests in the open place.

local RunService = game:GetService("RunService")

-- Studio loads plugins again in each side of a play test.
if not RunService:IsEdit() then
	return
end

local Controller = require(script.Controller)
local Link = require(script.Link)
local Panel = require(script.Panel)

local version, secret, firstPort, ports = table.unpack(string.split(script.Settings.Value, " "))
local controller = Controller.new(
	plugin,
	Link.new({
		version = version,
		secret = secret,
		firstPort = tonumber(firstPort) :: number,
		ports = tonumber(ports) :: number,
	})
)

plugin.Unloading:Connect(controller.stop)
controller.start()
controller.watch(Panel.new(plugin, controller))
