--# selene: allow(undefined_variable, incorrect_standard_library_use, must_use, mixed_table, empty_loop)
local Play = require("./play")
local lest = require("@lest")
local expect, it = lest.expect, lest.it

it("spawns a character at the spawn, with its Backpack and GUI", function()
	local _, server, ann = Play.start()
	local bob = server:join({ name = "Bob" })
	expect(ann.player.Character.HumanoidRootPart.Position).toBe(Vector3.new(10, 4, 20))
	expect(ann.player.Backpack.Sword.ClassName).toBe("Tool")
	expect(ann.gui.Hud.ClassName).toBe("ScreenGui")
	expect(ann.game.Players.Bob.Character).toBe(ann.game.Workspace.Bob)
	expect(ann.game.Players.Bob:FindFirstChild("PlayerGui")).toBeNil()
	expect(bob.player.UserId).toBe(2)
	expect(bob.player.CameraMode).toBe(Enum.CameraMode.Classic)
end)

it("respawns after a death, and resets what the place says", function()
	local _, _, ann = Play.start()
	local old, hud, menu, deaths = ann.player.Character, ann.gui.Hud, ann.gui.Menu, 0
	local own = Play.add("ScreenGui", ann.gui)
	ann.game.Workspace.Ann.Humanoid.Died:Connect(function()
		deaths += 1
	end)
	ann:reset()
	task.wait(4.5)
	expect(ann.player.Character).toBe(old)
	task.wait(1)
	expect(ann.player.Character == old).toBe(false)
	expect({ deaths, hud.Parent == nil, own.Parent == nil, ann.gui.Menu == menu, #ann.gui:GetChildren() }).toEqual({
		1,
		true,
		true,
		true,
		2,
	})
	-- Only the new character's script is still ticking.
	local player = ann.game.Players.LocalPlayer
	local before = player:GetAttribute("Ticks")
	task.wait(1)
	expect(player:GetAttribute("Ticks") - before).toBe(60)
end)

it("equips and uses a tool", function()
	local _, server, ann = Play.start()
	ann:equip("Sword")
	expect(ann.player.Character.Sword.ClassName).toBe("Tool")
	ann:useTool()
	ann:unequip()
	expect(Play.log(server)).toEqual({ "server", "Equipped", "Activated", "Unequipped" })
end)

it("tells the others of joining, leaving and kicking", function()
	local world, server, ann = Play.start()
	local heard = {}
	for _, event in { "PlayerAdded", "PlayerRemoving" } do
		ann.game.Players[event]:Connect(function(player)
			table.insert(heard, `{event} {player}`)
		end)
	end
	server:join({ name = "Bob" }):leave()
	local cy = server:join({ name = "Cy" })
	cy.player:Kick("cheat")
	world:settle()
	expect(heard).toEqual({ "PlayerAdded Bob", "PlayerRemoving Bob", "PlayerAdded Cy", "PlayerRemoving Cy" })
	expect(cy.kickMessage).toBe("cheat")
	expect(function()
		cy:chat("hello")
	end).toThrow("no longer in the game")
	expect(function()
		server:join({ userId = 1 })
	end).toThrow("already has")
end)

it("puts a player in the smallest team", function()
	local _, server, ann = Play.start()
	local teams = server.game:GetService("Teams")
	local red = Play.add("Team", teams, { Name = "Red", TeamColor = BrickColor.Red() })
	local blue = Play.add("Team", teams, { Name = "Blue", TeamColor = BrickColor.Blue() })
	ann.player.Team = red
	expect(server:join().player.Team).toBe(blue)
	expect(ann.game.Teams.Red:GetPlayers()[1]).toBe(ann.game.Players.LocalPlayer)
end)

it("carries chat to the server and the others, and keeps commands from them", function()
	local _, server, ann = Play.start()
	local bob, heard = server:join({ name = "Bob" }), {}
	local command = Play.add("TextChatCommand", server.game.TextChatService, { PrimaryAlias = "/heal" })
	command.Triggered:Connect(function(source, text)
		table.insert(heard, `{source.UserId} {text}`)
	end)
	bob.player.Chatted:Connect(function(text)
		table.insert(heard, `chatted {text}`)
	end)
	ann.game.TextChatService.MessageReceived:Connect(function(message)
		table.insert(heard, `{message.PrefixText} {message.Text}`)
	end)
	bob:chat("hi")
	ann:chat("/heal 5")
	expect(heard).toEqual({ "chatted hi", "Bob: hi", "1 /heal 5" })
end)

it("holds a hundred players", function()
	local _, server, ann = Play.start()
	for _ = 2, 100 do
		server:join()
	end
	expect(#ann.game.Players:GetPlayers()).toBe(100)
	server:shutdown()
end)

it("does not grow with deaths, or with what is destroyed", function()
	local _, server, ann = Play.start()
	local function kilobytesAfter(rounds)
		for _ = 1, rounds do
			local part = Play.add("Part", server.game.Workspace)
			local connection
			connection = part.Changed:Connect(function()
				return connection, part
			end)
			ann:reset()
			task.wait(6)
			part:Destroy()
		end
		collectgarbage("collect")
		return collectgarbage("count")
	end
	local before = kilobytesAfter(40)
	expect(kilobytesAfter(80) - before).toBeLessThan(150)
end)
