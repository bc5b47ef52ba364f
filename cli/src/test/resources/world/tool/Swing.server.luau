--# selene: allow(undefined_variable)
for _, event in { "Equipped", "Activated", "Unequipped" } do
	script.Parent[event]:Connect(function()
		table.insert(require(game.ReplicatedStorage.Log), event)
	end)
end
