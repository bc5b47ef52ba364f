--# selene: allow(undefined_variable)
local log = require(game.ReplicatedStorage.Log)
local player = game.Players.LocalPlayer
table.insert(log, `{require("./Helper")} in {script.Parent.Name}, with {player.Character}`)
player.CharacterAdded:Connect(function(character)
	table.insert(log, `{character} in {character.Parent}`)
end)
