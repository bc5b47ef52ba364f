--# selene: allow(undefined_variable)
table.insert(require(game.ReplicatedStorage.Log), `first, loaded: {game:IsLoaded()}`)
