--# selene: allow(undefined_variable, incorrect_standard_library_use)
local Play = require("./play")
local lest = require("@lest")
local describe, expect, it = lest.describe, lest.expect, lest.it

local V, px, add = Vector3.new, UDim2.fromOffset, Play.add
local SPAWN = V(10, 4, 20)

local function heard(signal)
	local log = {}
	signal:Connect(function(first)
		table.insert(log, if first == nil then true else first)
	end)
	return log
end

local function failing(client, action, ...)
	local ok, message = pcall(client[action], client, ...)
	return expect(if ok then "it worked" else message)
end

local function block(server, offset, properties)
	local part = add("Part", nil, properties)
	part.Anchored, part.Size, part.Position, part.Parent = true, V(2, 8, 2), SPAWN + offset, server.game.Workspace
	return part
end

describe("in a GUI, a player", function()
	it("clicks a button, and scrolls to it first", function()
		local _, _, ann = Play.start()
		local list = add("ScrollingFrame", ann.gui.Hud, { Size = px(100, 100), CanvasSize = px(0, 900) })
		local button = add("TextButton", list, { Size = px(50, 50), Position = px(0, 500) })
		local activations, clicks = heard(button.Activated), heard(button.MouseButton1Click)
		ann:click(button)
		expect({ #activations, #clicks, list.CanvasPosition.Y }).toEqual({ 1, 1, 450 })
	end)

	it("cannot click what is hidden, covered, empty or away", function()
		local _, server, ann = Play.start()
		local panel = add("Frame", ann.gui.Hud, { Name = "Panel", Visible = false })
		local button = add("TextButton", panel)
		failing(ann, "click", button).toContain(
			"Ann cannot click Players.Ann.PlayerGui.Hud.Panel.TextButton: Panel is not Visible"
		)
		panel.Visible = true
		failing(ann, "click", button).toContain("its AbsoluteSize is 0, 0")
		button.Size, button.Position = px(50, 50), px(5000, 0)
		failing(ann, "click", button).toContain("off the screen")
		button.Position, ann.gui.Menu.DisplayOrder = px(0, 0), 1
		add("TextButton", ann.gui.Menu, { Name = "Cover", Size = px(99, 99) })
		failing(ann, "click", button).toContain("Menu.Cover covers it")
		failing(ann, "click", add("TextButton", server.game.StarterGui.Hud)).toContain("does not have it")
		failing(ann, "click", "Buy").toContain("it is a string, not a GuiObject")
	end)

	it("types and presses Enter", function()
		local _, _, ann = Play.start()
		local box = add("TextBox", ann.gui.Hud, { Size = px(50, 50), ClearTextOnFocus = false })
		local submissions = heard(box.FocusLost)
		ann:type(box, "héllo")
		expect({ box.Text, submissions }).toEqual({ "héllo", { true } })
	end)

	it("has a window of their own, below the top bar", function()
		local _, server, ann = Play.start()
		local changes = heard(ann.gui.Hud:GetPropertyChangedSignal("AbsoluteSize"))
		ann:resize(800, 600)
		expect({ ann.gui.Hud.AbsoluteSize, #changes }).toEqual({ Vector2.new(800, 542), 1 })
		expect(server:join().gui.Hud.AbsoluteSize).toBe(Vector2.new(1920, 1022))
	end)
end)

it("lets a client hear the end of a server's sound, of the length that a stub gives", function()
	local _, server, ann = Play.start()
	require("@troupe/world").stub("Sound", "TimeLength", 5)
	local sound = add("Sound", server.game.Workspace, { SoundId = "rbxassetid://1" })
	sound:Play()
	local endings = heard(ann.game.Workspace:WaitForChild("Sound").Ended)
	task.wait(4)
	expect({ ann.game.Workspace.Sound.IsPlaying, endings }).toEqual({ true, {} })
	task.wait(2)
	expect({ ann.game.Workspace.Sound.IsPlaying, endings }).toEqual({ false, { "rbxassetid://1" } })
end)

describe("in the world, a player", function()
	it("walks, and the server feels the touch", function()
		local _, server, ann = Play.start()
		local touches = heard(block(server, V(10, 0, 0)).Touched)
		expect(ann:moveTo(SPAWN + V(20, 0, 0))).toBe(true)
		local character = ann.player.Character
		expect(character.HumanoidRootPart.Position).toBe(SPAWN + V(20, 0, 0))
		expect((character.Head.Position - SPAWN - V(20, 1.6, 0)).Magnitude).toBeLessThan(0.01)
		expect(touches).toContain(character.HumanoidRootPart)
		character.Humanoid.WalkSpeed = 0
		task.wait(0.1)
		failing(ann, "moveTo", SPAWN).toContain("has a WalkSpeed of 0")
	end)

	it("stops where the game teleports them, in every realm", function()
		local _, server, ann = Play.start()
		local away = V(0, 100, 0)
		block(server, V(10, 0, 0)).Touched:Once(function(limb)
			limb.Parent:PivotTo(CFrame.new(away))
		end)
		expect(ann:moveTo(SPAWN + V(20, 0, 0))).toBe(false)
		expect({ ann.player.Character.PrimaryPart.Position, ann.game.Workspace.Ann.PrimaryPart.Position }).toEqual({
			away,
			away,
		})
	end)

	it("walks with the keys, unless an action takes them", function()
		local _, _, ann = Play.start()
		local root = ann.player.Character.HumanoidRootPart
		ann:press(Enum.KeyCode.W, 1)
		local reached = root.Position
		expect((reached - SPAWN).Magnitude).toBeCloseTo(16, 0)
		ann.game
			:GetService("ContextActionService")
			:BindAction("Freeze", function() end, false, Enum.PlayerActions.CharacterForward)
		ann:press(Enum.KeyCode.W, 1)
		expect(root.Position).toBe(reached)
	end)

	it("triggers a prompt that is near and in sight", function()
		local _, server, ann = Play.start()
		local prompt = add("ProximityPrompt", block(server, V(20, 0, 0)), { HoldDuration = 2 })
		local wall = block(server, V(16, 0, 0), { Name = "Wall" })
		local triggers, shown =
			heard(prompt.Triggered), heard(ann.game:GetService("ProximityPromptService").PromptShown)
		task.wait(0.1)
		failing(ann, "trigger", prompt).toContain("it is 20.0 studs away, and its MaxActivationDistance is 10")
		ann:moveTo(SPAWN + V(12, 0, 0))
		failing(ann, "trigger", prompt).toContain("Workspace.Wall blocks the line of sight")
		wall:Destroy()
		task.wait(0.1)
		ann:press(Enum.KeyCode.E, 1)
		expect({ #triggers, #shown }).toEqual({ 0, 1 })
		ann:trigger(prompt)
		ann:press(Enum.KeyCode.E, 3)
		expect(triggers).toEqual({ ann.player, ann.player })
	end)

	it("clicks a detector that is in reach, with empty hands", function()
		local _, server, ann = Play.start()
		local detector = add("ClickDetector", block(server, V(40, 0, 0), { Name = "Bell" }))
		local clicks = heard(detector.MouseClick)
		task.wait(0.1)
		failing(ann, "click", detector).toContain("7.0 studs beyond its MaxActivationDistance")
		ann:moveTo(SPAWN + V(20, 0, 0))
		ann:click(detector)
		expect(clicks).toEqual({ ann.player })
		expect(ann.game.Players.LocalPlayer:GetMouse().Target).toBe(ann.game.Workspace.Bell)
		ann:equip("Sword")
		failing(ann, "click", detector).toContain("holding a tool")
	end)

	it("carries a tool's Handle, and swings it at a position", function()
		local _, _, ann = Play.start()
		local sword = ann.player.Backpack.Sword
		local handle, swings = add("Part", sword, { Name = "Handle" }), heard(sword.Activated)
		task.wait(0.1)
		ann:equip("Sword")
		ann:moveTo(SPAWN + V(30, 0, 0))
		ann:click(V(50, 0, 50))
		expect(#swings).toBe(1)
		expect((handle.Position - ann.player.Character.RightHand.Position).Magnitude).toBeLessThan(1)
		ann:unequip()
		expect(ann.player.Character:FindFirstChild("RightGrip", true)).toBeNil()
	end)
end)
