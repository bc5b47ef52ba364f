--# selene: allow(undefined_variable)
local lest = require("@lest")
local describe, it, expect = lest.describe, lest.it, lest.expect

local V = Vector3.new
local stage

lest.beforeEach(function()
	workspace:ClearAllChildren()
	stage = Instance.new("Folder", workspace)
end)

local function part(position, size, properties, className)
	local made = Instance.new(className or "Part")
	made.Size, made.Position = size or V(2, 2, 2), position
	for name, value in properties or {} do
		made[name] = value
	end
	made.Parent = stage
	return made
end

local function weld(className, first, second)
	local joint = Instance.new(className)
	joint.Part0, joint.Part1, joint.Parent = first, second, first
	return joint
end

local function expectNear(actual, expected)
	expect((actual - expected).Magnitude).toBeLessThan(0.01)
end

describe("a ray", function()
	it("gives the nearest hit within its length", function()
		part(V(0, -10, 0))
		local near = part(V(0, 0, 0), nil, { Material = Enum.Material.Wood })
		local hit = workspace:Raycast(V(0, 5, 0), V(0, -20, 0))
		expect(typeof(hit)).toBe("RaycastResult")
		expect({ hit.Instance, hit.Position, hit.Normal, hit.Distance, hit.Material }).toEqual({
			near,
			V(0, 1, 0),
			V(0, 1, 0),
			4,
			Enum.Material.Wood,
		})
		expect(workspace:Raycast(V(0, 5, 0), V(0, -3.9, 0))).toBeNil()
		expect(workspace:Raycast(V(0, 0, 0), V(0, 20, 0))).toBeNil()
	end)

	it("follows each shape", function()
		part(V(0, 0, 0), nil, { Shape = "Ball" })
		part(V(10, 0, 0), nil, { Shape = "Cylinder" })
		part(V(20, 0, 0), nil, nil, "WedgePart")
		local function heightAt(x, z)
			return workspace:Raycast(V(x, 5, z), V(0, -9, 0)).Position.Y
		end
		expect(heightAt(0.6, 0)).toBeCloseTo(0.8)
		expect(heightAt(10.9, 0.6)).toBeCloseTo(0.8)
		expect(heightAt(20, 0.5)).toBeCloseTo(0.5)
		expect(workspace:Raycast(V(0.9, 5, 0.9), V(0, -9, 0))).toBeNil()
	end)

	it("sees parts move, come and go", function()
		local target = part(V(0, 0, 0))
		expect(workspace:Raycast(V(500, 5, 0), V(0, -9, 0))).toBeNil()
		target.Position = V(500, 0, 0)
		expect(workspace:Raycast(V(500, 5, 0), V(0, -9, 0)).Instance).toBe(target)
		stage.Parent = nil
		expect(workspace:Raycast(V(500, 5, 0), V(0, -9, 0))).toBeNil()
	end)

	it("obeys filters and collision groups", function()
		local top, middle, bottom = part(V(0, 6, 0)), part(V(0, 3, 0)), part(V(0, 0, 0))
		local function hitWith(fields)
			local params = RaycastParams.new()
			for name, value in fields do
				params[name] = value
			end
			local hit = workspace:Raycast(V(0, 20, 0), V(0, -40, 0), params)
			return hit and hit.Instance
		end
		expect(hitWith({ FilterDescendantsInstances = { top } })).toBe(middle)
		expect(hitWith({ FilterDescendantsInstances = { stage } })).toBeNil()
		expect(hitWith({ FilterType = "Include", FilterDescendantsInstances = { bottom } })).toBe(bottom)
		expect(hitWith({ IncludeInstances = { stage }, ExcludeInstances = { top } })).toBe(middle)
		top.CanQuery = false
		expect(hitWith({})).toBe(top)
		top.CanCollide = false
		expect(hitWith({})).toBe(middle)
		local physics = game:GetService("PhysicsService")
		expect(function()
			physics:CollisionGroupSetCollidable("Ghost", "Default", false)
		end).toThrow("not registered")
		physics:RegisterCollisionGroup("Ghost")
		physics:CollisionGroupSetCollidable("Ghost", "Default", false)
		middle.CollisionGroup = "Ghost"
		expect(hitWith({})).toBe(bottom)
		expect(workspace:FindPartOnRay(Ray.new(V(0, 20, 0), V(0, -40, 0)), stage)).toBeNil()
	end)
end)

describe("shapes", function()
	it("are cast until they hit, and ignore what they start in", function()
		local wall = part(V(10, 0, 0), V(2, 20, 20))
		part(V(0, 0, 0))
		local ball = workspace:Spherecast(Vector3.zero, 2, V(20, 0, 0))
		expect({ ball.Instance, ball.Distance, ball.Position, ball.Normal }).toEqual({
			wall,
			7,
			V(9, 0, 0),
			V(-1, 0, 0),
		})
		local block = workspace:Blockcast(CFrame.Angles(0, math.pi / 4, 0), V(2, 2, 2), V(20, 0, 0))
		expect(block.Distance).toBeCloseTo(9 - math.sqrt(2))
		expect(function()
			workspace:Spherecast(Vector3.zero, 2, V(2000, 0, 0))
		end).toThrow("1024")
	end)

	it("overlap exactly, or by their boxes", function()
		local ball = part(V(0, 0, 0), nil, { Shape = "Ball" })
		local corner, beside = part(V(1.9, 1.9, 0)), part(V(3.9, 1.9, 0))
		expect(workspace:GetPartsInPart(corner)).toEqual({})
		expect(workspace:GetPartBoundsInBox(corner.CFrame, corner.Size)).toEqual({ ball, corner })
		expect(workspace:GetPartBoundsInRadius(V(5.5, 1.9, 0), 1)).toEqual({ beside })
	end)

	it("that are cast stop just where they would begin to overlap", function()
		local random, hits = Random.new(7), 0
		local kinds = Enum.PartType:GetEnumItems()
		local function anyPart(position)
			local made = part(position, V(2, 2, 2) + random:NextUnitVector():Abs() * 4)
			made.Shape, made.Orientation = kinds[random:NextInteger(1, #kinds)], random:NextUnitVector() * 180
			return made
		end
		for _ = 1, 100 do
			local moving, still = anyPart(V(-12, 0, 0)), anyPart(random:NextUnitVector() * 3)
			local hit = workspace:Shapecast(moving, V(24, 0, 0))
			local function overlapsAt(distance)
				moving.Position = V(distance - 12, 0, 0)
				return #workspace:GetPartsInPart(moving) > 0
			end
			expect(overlapsAt(if hit then hit.Distance - 0.05 else 12)).toBe(false)
			if hit and overlapsAt(hit.Distance + 0.1) then
				hits += 1
				expectNear(still:GetClosestPointOnSurface(hit.Position), hit.Position)
			end
			stage:ClearAllChildren()
		end
		expect(hits).toBeGreaterThan(60)
	end)
end)

describe("a weld", function()
	it("carries parts with a CFrame, but not with a Position", function()
		local cart, wheel = part(V(0, 0, 0)), part(V(3, 0, 0))
		local joint = weld("WeldConstraint", cart, wheel)
		cart.CFrame = CFrame.new(0, 10, 0) * CFrame.Angles(0, math.pi / 2, 0)
		expectNear(wheel.Position, V(0, 10, -3))
		cart.Position = Vector3.zero
		expectNear(wheel.Position, V(0, 10, -3))
		expect(cart.AssemblyMass).toBeCloseTo(2 * 8 * 0.7)
		joint:Destroy()
		cart.CFrame = CFrame.new(50, 0, 0)
		expectNear(wheel.Position, V(0, 10, -3))
	end)

	it("pulls the free part to its C0", function()
		local door, post = part(V(9, 9, 9)), part(V(1, 0, 0), nil, { Anchored = true })
		local joint = weld("Motor6D", door, post)
		expect(door.Position).toBe(V(1, 0, 0))
		joint.C0 = CFrame.new(0, 2, 0)
		expect({ door.Position, door.AssemblyRootPart, door:IsGrounded() }).toEqual({ V(1, -2, 0), post, true })
		expect(function()
			door:SetNetworkOwner(nil)
		end).toThrow("Anchored")
	end)

	it("does nothing outside Workspace", function()
		local first, second = part(V(0, 0, 0)), part(V(3, 0, 0))
		stage.Parent = nil
		expect(weld("WeldConstraint", first, second).Active).toBe(false)
		first.CFrame = CFrame.new(0, 5, 0)
		expect(second.Position).toBe(V(3, 0, 0))
	end)
end)

describe("a model", function()
	local function pair()
		local model = Instance.new("Model", stage)
		part(V(0, 0, 0)).Parent = model
		part(V(4, 0, 0)).Parent = model
		return model, unpack(model:GetChildren())
	end

	it("has bounds, and starts with its pivot at their centre", function()
		local model, first = pair()
		expect({ model:GetBoundingBox() }).toEqual({ CFrame.new(2, 0, 0), V(6, 2, 2) })
		model:PivotTo(CFrame.new(0, 5, 0))
		expect(first.Position).toBe(V(-2, 5, 0))
	end)

	it("scales about its pivot", function()
		local model, first = pair()
		model:ScaleTo(2)
		expect({ first.Position, first.Size, model:GetScale() }).toEqual({ V(-2, 0, 0), V(4, 4, 4), 2 })
	end)

	it("is moved to the top of what is in the way", function()
		local model, first = pair()
		part(V(50, 0, 0), V(10, 10, 10))
		model:MoveTo(V(50, 0, 0))
		expect(first.Position).toBe(V(50, 6, 0))
	end)
end)

it("clamps a part's Size", function()
	expect(part(Vector3.zero, V(-1, 5000, 3)).Size).toBe(V(0.001, 2048, 3))
end)

it("fires Touched a frame later, unless both parts are anchored", function()
	local pad, log = part(V(0, 0, 0), nil, { Anchored = true }), {}
	for _, event in { "Touched", "TouchEnded" } do
		pad[event]:Connect(function(other)
			table.insert(log, `{event} {other}`)
		end)
	end
	part(V(0, 1, 0), nil, { Name = "Fixed", Anchored = true })
	part(V(0, 1, 0), nil, { Name = "Numb", CanTouch = false })
	local loose = part(V(9, 0, 0), nil, { Name = "Loose" })
	task.wait()
	for _, x in { 1.5, 1, 9 } do
		loose.CFrame = CFrame.new(x, 0, 0)
		task.wait()
	end
	expect(log).toEqual({ "Touched Loose", "TouchEnded Loose" })
end)

describe("a Humanoid", function()
	local function walker()
		local model = Instance.new("Model", stage)
		local root = part(V(0, 3, 0), nil, { Name = "HumanoidRootPart" })
		root.Parent = model
		return Instance.new("Humanoid", model), root
	end

	it("walks a path at its WalkSpeed, and touches what is on the way", function()
		local humanoid, root = walker()
		local touched = nil
		part(V(8, 3, 0), nil, { Anchored = true }).Touched:Connect(function(other)
			touched = other
		end)
		local path = game:GetService("PathfindingService"):CreatePath()
		path:ComputeAsync(root.Position, V(16, 3, 0))
		expect({ path.Status, #path:GetWaypoints() }).toEqual({ Enum.PathStatus.Success, 5 })
		humanoid:MoveTo(V(16, 0, 0))
		task.wait(0.5)
		expectNear(root.Position, V(8, 3, 0))
		expect(humanoid.MoveToFinished:Wait()).toBe(true)
		expectNear(root.Position, V(16, 3, 0))
		expectNear(root.CFrame.LookVector, V(1, 0, 0))
		expect({ touched, humanoid.MoveDirection }).toEqual({ root, Vector3.zero })
	end)

	it("passes through the states of a jump, unless it may not", function()
		local humanoid, log = walker(), {}
		humanoid.StateChanged:Connect(function(_, new)
			table.insert(log, new.Name)
		end)
		humanoid.Jump = true
		task.wait(1)
		humanoid:SetStateEnabled(Enum.HumanoidStateType.Jumping, false)
		humanoid.Jump = true
		expect({ log, humanoid.Jump }).toEqual({ { "Jumping", "Freefall", "Landed", "Running" }, false })
	end)

	it("dies in an explosion, unless it has a ForceField", function()
		local exposed, shielded = walker(), walker()
		for _, humanoid in { exposed, shielded } do
			part(V(0, 4, 0), nil, { Name = "Head" }).Parent = humanoid.Parent
		end
		Instance.new("ForceField", shielded.Parent)
		local explosion = Instance.new("Explosion", stage)
		explosion.Position = V(1, 4, 0)
		task.wait(0.1)
		expect({ exposed:GetState().Name, shielded.Health }).toEqual({ "Dead", 100 })
	end)

	it("gives up after eight seconds", function()
		local humanoid, root = walker()
		root.Anchored = true
		humanoid:MoveTo(V(5, 0, 0))
		expect(humanoid.MoveToFinished:Wait()).toBe(false)
		expect(root.Position).toBe(V(0, 3, 0))
	end)
end)
