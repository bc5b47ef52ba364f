--# selene: allow(undefined_variable, incorrect_standard_library_use, must_use, mixed_table, empty_loop)
local Play = require("./play")
local lest = require("@lest")
local expect, it = lest.expect, lest.it

local function heardBy(signal)
	local heard = {}
	signal:Connect(function(...)
		table.insert(heard, { ... })
	end)
	return heard
end

it("copies a remote's values by the engine's rules", function()
	local world, server, ann = Play.start()
	local heard = heardBy(server.game.ReplicatedStorage.Tell.OnServerEvent)
	local list = setmetatable({ 1, 2, name = "lost" }, {})
	ann.game.ReplicatedStorage.Tell:FireServer(
		list,
		{ [5] = true, call = print },
		ann.game.Workspace,
		Play.add("Part", ann.game.Workspace)
	)
	list[1] = 9
	expect(heard).toEqual({})
	world:settle()
	expect(heard).toEqual({ { ann.player, { 1, 2 }, { ["5"] = true }, server.game.Workspace } })
end)

it("queues reliable events for a late handler, and drops unreliable ones", function()
	local world, server, ann = Play.start()
	for number = 1, 2 do
		server.game.ReplicatedStorage.Tell:FireAllClients(number)
		server.game.ReplicatedStorage.Hint:FireAllClients(number)
	end
	world:settle()
	local told, hinted =
		heardBy(ann.game.ReplicatedStorage.Tell.OnClientEvent), heardBy(ann.game.ReplicatedStorage.Hint.OnClientEvent)
	server.game.ReplicatedStorage.Hint:FireClient(ann.player, string.rep("x", 1001))
	server.game.ReplicatedStorage.Hint:FireClient(ann.player, 3)
	world:settle()
	expect({ told, hinted }).toEqual({ { { 1 }, { 2 } }, { { 3 } } })
end)

it("invokes both ways, and raises what the other side raised", function()
	local world, server, ann = Play.start({ latency = 0.1 })
	server.game.ReplicatedStorage.Ask.OnServerInvoke = function(player, number)
		return player.Name, number + 1
	end
	local began = os.clock()
	expect({ ann.game.ReplicatedStorage.Ask:InvokeServer(1) }).toEqual({ "Ann", 2 })
	expect(os.clock() - began).toBeCloseTo(0.2)
	world:expectError("arithmetic")
	expect(function()
		ann.game.ReplicatedStorage.Ask:InvokeServer()
	end).toThrow("arithmetic")
	task.delay(1, ann.player.Kick, ann.player)
	expect(function()
		server.game.ReplicatedStorage.Ask:InvokeClient(ann.player)
	end).toThrow("disconnected")
	expect(function()
		server.game.ReplicatedStorage.Tell:FireServer()
	end).toThrow("only be called from the client")
end)

it("replicates in order with remotes, whether or not the client has looked", function()
	local world, server, ann = Play.start()
	local value, seen = Play.add("IntValue", server.game.Workspace, { Name = "Score" }), {}
	ann.game.ReplicatedStorage.Tell.OnClientEvent:Connect(function(score)
		table.insert(seen, score.Value)
	end)
	for number = 1, 3 do
		value.Value = number
		server.game.ReplicatedStorage.Tell:FireAllClients(value)
	end
	value:Destroy()
	world:settle()
	expect(seen).toEqual({ 1, 2, 3 })
	expect(ann.game.Workspace:FindFirstChild("Score")).toBeNil()
end)

it("tells a client of tags and descendants that it has never looked at", function()
	local world, server, ann = Play.start()
	local tagged = heardBy(ann.game:GetService("CollectionService"):GetInstanceAddedSignal("Lava"))
	local added = heardBy(ann.game:GetService("Lighting").DescendantAdded)
	for _, service in { "SoundService", "Lighting", "ServerStorage" } do
		local model = Play.add("Model")
		Play.add("Part", model):AddTag("Lava")
		model.Parent = server.game:GetService(service)
	end
	world:settle()
	expect({ #tagged, #added, #server:join().game:GetService("CollectionService"):GetTagged("Lava") }).toEqual({
		2,
		2,
		2,
	})
end)

it("keeps a client's changes there, but for its character", function()
	local world, server, ann = Play.start()
	local bob = server:join()
	ann.game.Workspace.Spawn.Transparency = 1
	ann.game.Workspace.Ann.Humanoid.WalkSpeed = 99
	ann.game.Workspace.Ann:PivotTo(CFrame.new(1, 2, 3))
	world:settle()
	expect({ server.game.Workspace.Spawn.Transparency, ann.player.Character.Humanoid.WalkSpeed }).toEqual({ 0, 16 })
	expect(bob.game.Workspace.Ann.HumanoidRootPart.Position).toBe(Vector3.new(1, 2, 3))
end)

it("does not copy what a client never touches", function()
	local world, server = Play.start()
	local map = Play.add("Model")
	for _ = 1, 5000 do
		Play.add("Part", map)
	end
	map.Parent = server.game.Workspace
	server:join()
	collectgarbage("collect")
	local before = collectgarbage("count")
	server:join()
	world:settle()
	collectgarbage("collect")
	expect(collectgarbage("count") - before).toBeLessThan(700)
end)

local function describe(instance)
	local parts = { instance.Name, tostring(instance:GetAttribute("N")), tostring(instance:HasTag("T")) }
	if instance:IsA("ObjectValue") then
		table.insert(parts, tostring(instance.Archivable))
	end
	for _, child in instance:GetChildren() do
		table.insert(parts, describe(child))
	end
	return `({table.concat(parts, " ")})`
end

it("shows a client exactly what the server had when it sent a message", function()
	for seed = 1, 25 do
		local world, server, ann = Play.start({ seed = seed, chaos = true, latency = 0.05 })
		local random, checks = world.random, 0
		local all = { Play.add("Folder", server.game.Workspace, { Name = "Top" }) }
		local top = all[1]
		ann.game.ReplicatedStorage.Tell.OnClientEvent:Connect(function(own, expected)
			expect(describe(own)).toBe(expected)
			checks += 1
		end)
		for step = 1, 200 do
			local one, other = all[random:NextInteger(1, #all)], all[random:NextInteger(1, #all)]
			local choice = random:NextInteger(1, 12)
			if choice <= 3 then
				table.insert(all, Play.add("ObjectValue", one, { Name = tostring(step) }))
			elseif choice <= 6 and one ~= top then
				pcall(function()
					one.Parent = if choice == 4 then server.game.ServerStorage else other
				end)
			elseif choice == 7 then
				one.Name = `renamed{step}`
				one:SetAttribute("N", step)
			elseif choice == 8 then
				one.Archivable = not one.Archivable
				one[if one:HasTag("T") then "RemoveTag" else "AddTag"](one, "T")
			elseif choice == 9 and one ~= top and step % 3 == 0 then
				one:Destroy()
			elseif choice == 10 then
				task.wait()
			elseif choice == 11 and one:IsDescendantOf(top) then
				server.game.ReplicatedStorage.Tell:FireAllClients(one, describe(one))
			end
		end
		server.game.ReplicatedStorage.Tell:FireAllClients(top, describe(top))
		world:settle()
		expect(checks).toBeGreaterThan(0)
	end
end)
