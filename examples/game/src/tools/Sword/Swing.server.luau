local Combat = require(game:GetService("ServerScriptService").Server.Combat)

local DAMAGE = 40
local COOLDOWN_SECONDS = 1

local tool = script.Parent
local lastSwing = -math.huge

tool.Activated:Connect(function()
	if os.clock() - lastSwing >= COOLDOWN_SECONDS then
		lastSwing = os.clock()
		Combat.swing(tool.Parent, DAMAGE)
	end
end)
