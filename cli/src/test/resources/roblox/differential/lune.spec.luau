--# selene: allow(undefined_variable)
-- Works out each expression with the host's datatypes and with Lune's, and compares the two.

local fs = require("@lune/fs")
local lest = require("@lest")
local luau = require("@lune/luau")
local roblox = require("@lune/roblox")
local it, expect = lest.it, lest.expect

local ROUNDS = 40
local TOLERANCE = 2e-4

local PRELUDE = [[
local a, b, c, d, e, f, t = ...
local u, v, p, q = Vector3.new(a, b, c), Vector3.new(d, e, f), Vector2.new(a, b), Vector2.new(c, d)
local m, n = CFrame.new(u) * CFrame.Angles(d, e, f), CFrame.fromAxisAngle(v.Unit, a) + v
local colour = Color3.new(t, math.abs(a) / 3, math.abs(b) / 3)
local size = UDim2.new(a, b * 100 // 1, c, d * 100 // 1)
return ]]

-- CFrame.lookAt is left out, because Lune's does not look at its target.
local EXPRESSIONS = {
	"u + v, u - v, u * v, u / v, u * a, -u, u.Magnitude, u.Unit",
	"u:Cross(v), u:Dot(v), u:Angle(v), u:Lerp(v, t), u:Min(v), u:Max(v), u:Abs(), u:Floor(), u:Ceil(), u:Sign()",
	"p + q, p - q, p * q, p / a, -p, p.Magnitude, p.Unit, p:Cross(q), p:Dot(q), p:Lerp(q, t), p:Min(q), p:Max(q)",
	"m, n, m * n, m * v, m - v, m:Inverse(), m.Rotation, m:Lerp(n, t), m:Orthonormalize()",
	"m.LookVector, m.RightVector, m.UpVector, m.XVector, m.YVector, m.ZVector, m.Position",
	"m:ToWorldSpace(n), m:ToObjectSpace(n), m:PointToWorldSpace(v), m:PointToObjectSpace(v)",
	"m:VectorToWorldSpace(v), m:VectorToObjectSpace(v)",
	"m:ToEulerAnglesXYZ()",
	"m:ToOrientation()",
	"CFrame.fromOrientation(a, b, c), CFrame.fromMatrix(u, m.XVector, m.YVector)",
	"CFrame.new(m:GetComponents()), CFrame.new(a, b, c, 0, math.sin(d), 0, math.cos(d))",
	"colour:Lerp(Color3.fromRGB(10, 200, 90), t), Color3.fromHSV(t, 0.7, 0.9), Color3.fromHex('#3fA2c4'), colour:ToHSV()",
	"size + size, size - UDim2.fromScale(e, f), -size, size.Width, size.Height",
	"Rect.new(p, q).Min, Rect.new(a, b, c, d).Width, Region3.new(u, v).Size",
	"Ray.new(u, v.Unit):ClosestPoint(u + v + p.X * Vector3.xAxis / 100), Ray.new(u, v).Unit.Direction",
	"BrickColor.new('Bright red').Color, BrickColor.new(1004).Number, BrickColor.new(Color3.new(1, 1, 0)).Number",
}

local PARTS = {
	Color3 = { "R", "G", "B" },
	UDim = { "Scale", "Offset" },
	UDim2 = { "X", "Y" },
	Vector2 = { "X", "Y" },
	Vector3 = { "X", "Y", "Z" },
	CFrame = { "Position", "XVector", "YVector", "ZVector" },
}

local function flatten(value, into)
	table.insert(into, if type(value) == "number" then value else typeof(value))
	for _, key in PARTS[typeof(value)] or {} do
		flatten(value[key], into)
	end
	return into
end

for _, expression in EXPRESSIONS do
	it(expression, function()
		local random, sides = Random.new(1), {}
		for index, globals in { getfenv(), roblox } do
			sides[index] =
				setfenv(luau.load(PRELUDE .. expression), setmetatable({ math = math }, { __index = globals }))
		end
		for _ = 1, ROUNDS do
			local inputs = {}
			for index = 1, 7 do
				inputs[index] = if index == 7 then random:NextNumber() else random:NextNumber(-3, 3)
			end
			local ours, theirs = { sides[1](table.unpack(inputs)) }, { sides[2](table.unpack(inputs)) }
			for position, value in theirs do
				local expected, received = flatten(value, {}), flatten(ours[position], {})
				for index, part in expected do
					if
						type(part) == "number"
						and math.abs(part - received[index]) <= TOLERANCE * (1 + math.abs(part))
					then
						received[index] = part
					end
				end
				expect({ position, received }).toEqual({ position, expected })
			end
		end
	end)
end

it("hears of an error in a thread that the runtime resumed", function()
	task.spawn(function()
		fs.isFile("troupe.toml")
		error("after the read", 0)
	end)
	expect((game:GetService("ScriptContext").Error:Wait())).toBe("after the read")
end)

it("holds virtual time still while the runtime is working", function()
	local timer = task.delay(1, error, "woke too soon")
	expect(fs.isFile("troupe.toml")).toBe(true)
	expect(coroutine.status(timer)).toBe("suspended")
	task.cancel(timer)
end)
