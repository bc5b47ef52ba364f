--# selene: allow(undefined_variable, incorrect_standard_library_use, must_use, mixed_table, empty_loop)
local World = require("@troupe/world")
local Play = require("./play")
local lest = require("@lest")
local expect, it = lest.expect, lest.it

local function countingScript(parent, properties)
	properties = properties or {}
	properties.Source = 'while true do script:SetAttribute("N", (script:GetAttribute("N") or 0) + 1) task.wait(1) end'
	return Play.add("Script", parent, properties)
end

it("starts each script on its own side, in the engine's order", function()
	local _, server, ann = Play.start()
	expect(Play.log(server)).toEqual({ "server" })
	expect(Play.log(ann)).toEqual({
		"first, loaded: false",
		"PlayerScripts in PlayerScripts, with nil",
		"Ann in Workspace",
	})
end)

it("runs a Script only where and while it may", function()
	local world, server = Play.start()
	local script = countingScript(server.game.ReplicatedStorage)
	world:settle()
	expect(script:GetAttribute("N")).toBeNil()
	script.Parent = server.game.Workspace
	task.wait(1.5)
	expect(script:GetAttribute("N")).toBe(2)
	script.Enabled = false
	task.wait(5)
	expect(script:GetAttribute("N")).toBe(2)
	script.Enabled = true
	local clone = script:Clone()
	clone.Parent = server.game.ServerScriptService
	task.wait(0.5)
	script:Destroy()
	task.wait(1)
	expect({ script:GetAttribute("N"), clone:GetAttribute("N") }).toEqual({ 3, 4 })
end)

it("follows RunContext", function()
	local world, server, ann = Play.start()
	local storage = server.game.ReplicatedStorage
	countingScript(storage, { Name = "ForClients", RunContext = "Client" })
	countingScript(storage, { Name = "ForServer", RunContext = "Server" })
	world:settle()
	local bob = server:join()
	expect(storage.ForClients:GetAttribute("N")).toBeNil()
	expect(storage.ForServer:GetAttribute("N")).toBe(1)
	expect(ann.game.ReplicatedStorage.ForClients:GetAttribute("N")).toBe(1)
	expect(bob.game.ReplicatedStorage.ForClients:GetAttribute("N")).toBe(1)
end)

it("lets a test expect a script's error", function()
	local world, server = Play.start()
	world:expectError("boom")
	Play.add("Script", server.game.Workspace, { Source = 'task.delay(1, error, "boom")' })
	task.wait(2)
end)

it("counts an error in a spec's own handler as the realm's", function()
	local world, server = Play.start()
	world:expectError("bye")
	server.game.Players.PlayerRemoving:Connect(function()
		error("bye")
	end)
	server:shutdown()
end)

it("runs BindToClose until its deadline, after the players have left", function()
	local world, server, ann = Play.start()
	local seen, seconds = nil, 0
	server.game:BindToClose(function()
		seen = #server.game.Players:GetPlayers()
		while true do
			seconds += task.wait(1)
		end
	end)
	server:shutdown()
	task.wait(10)
	expect({ seen, seconds, ann.isConnected, #world:servers() }).toEqual({ 0, 29, false, 0 })
end)

it("stops everything in a crash", function()
	local _, server = Play.start()
	local script, hasHeard = countingScript(server.game.Workspace), false
	server.game.Players.PlayerRemoving:Connect(function()
		hasHeard = true
	end)
	task.wait(0.5)
	server:crash()
	task.wait(5)
	expect({ script:GetAttribute("N"), hasHeard }).toEqual({ 1, false })
end)

it("keeps each side's members to itself", function()
	local _, server, ann = Play.start()
	expect(server.game.Players.LocalPlayer).toBeNil()
	expect({ ann.game:GetService("RunService"):IsClient(), ann.game:GetService("RunService"):IsStudio() }).toEqual({
		true,
		false,
	})
	expect(function()
		server.game:GetService("RunService").RenderStepped:Connect(print)
	end).toThrow("only be used on the client")
	expect(function()
		ann.game:BindToClose(print)
	end).toThrow("only be used on the server")
end)

it("has a clock that owes nothing to real time, and that polling moves", function()
	local _, server = Play.start()
	local now = server.game.Workspace:GetServerTimeNow()
	expect(math.floor(now)).toBe(1767225600)
	expect(task.wait(2)).toBe(2)
	expect(os.time()).toBe(1767225602)
	repeat
	until server.game.Workspace:GetServerTimeNow() > now + 2.01
end)

it("waits for a check, and ends a stub with its test", function()
	local _, server = Play.start()
	World.stub("Workspace", "Gravity", 1)
	local script = countingScript(server.game.Workspace)
	World.eventually(function()
		expect(script:GetAttribute("N")).toBe(4)
	end)
	expect(server.game.Workspace.Gravity).toBe(1)
end)

it("has no stub left from another test, and invokes callbacks", function()
	expect(workspace.Gravity == 1).toBe(false)
	local bindable = Instance.new("BindableFunction")
	bindable.OnInvoke = math.abs
	expect(World.invoke(bindable, "OnInvoke", -2)).toBe(2)
end)

it("starts a server of another project, and defers its signals if it says so", function()
	local server = World.new():startServer({ project = "lobby.project.json" })
	local door, calls = server:join().game.Workspace.Door, {}
	expect(Play.log(server)).toEqual({ "server" })
	local dropped = door.Changed:Connect(function()
		table.insert(calls, "dropped")
	end)
	door.Destroying:Connect(function()
		table.insert(calls, `destroying in {door.Parent}`)
	end)
	door.Name = "Gate"
	dropped:Disconnect()
	door:Destroy()
	expect(calls).toEqual({})
	task.wait()
	expect(calls).toEqual({ "destroying in nil" })
end)
