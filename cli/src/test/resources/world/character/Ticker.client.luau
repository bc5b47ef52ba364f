--# selene: allow(undefined_variable)
game:GetService("RunService").Heartbeat:Connect(function()
	_G.ticks = (_G.ticks or 0) + 1
	game.Players.LocalPlayer:SetAttribute("Ticks", _G.ticks)
end)
