--# selene: allow(undefined_variable, bad_string_escape, incorrect_standard_library_use)
local lest = require("@lest")
local it, expect = lest.it, lest.expect

local HttpService = game:GetService("HttpService")

it("treats a Vector3 and an EnumItem as values", function()
	local cells = { [Vector3.new(1, 2, 3)] = "cell", [Enum.KeyCode.A] = "key" }
	expect(cells[Vector3.one + Vector3.new(0, 1, 2)]).toBe("cell")
	expect(cells[Enum.KeyCode:FromName("A")]).toBe("key")
	expect({ typeof(Vector3.one), typeof(Enum.KeyCode.A), typeof(Enum.KeyCode), typeof(Enum) }).toEqual({
		"Vector3",
		"EnumItem",
		"Enum",
		"Enums",
	})
	expect(Vector3.new(0 / 0) == Vector3.new(0 / 0)).toBe(false)
end)

it("prints as the engine does", function()
	expect(tostring(Vector3.new(1, 2.5, 3))).toBe("1, 2.5, 3")
	expect(tostring(UDim2.new(0.5, 10, 0.1, -3.7))).toBe("{0.5, 10}, {0.100000001, -3}")
	expect(tostring(Color3.fromRGB(163, 0, 255))).toBe("0.639216, 0, 1")
	expect(tostring(CFrame.new(1, 2, 3))).toBe("1, 2, 3, 1, 0, 0, 0, 1, 0, 0, 0, 1")
	expect(tostring(Enum.SortOrder.Name)).toBe("Enum.SortOrder.Name")
	expect(tostring(NumberSequence.new(1, 2))).toBe("0 1 0 1 2 0 ")
end)

it("refuses changes, unknown members and wrong operands", function()
	local size = Vector2.new(1, 2)
	expect(size.x).toBe(1)
	expect(function()
		size.X = 3
	end).toThrow("X cannot be assigned to")
	expect(function()
		return size.Z
	end).toThrow("Z is not a valid member of Vector2")
	expect(function()
		return size + UDim.new()
	end).toThrow("Vector2 expected, got UDim")
	expect(function()
		return Enum.KeyCode.Nope
	end).toThrow('Nope is not a valid member of "Enum.KeyCode"')
end)

it("has the datatypes that libraries build as they load", function()
	local params = RaycastParams.new()
	params.FilterType = Enum.RaycastFilterType.Include
	params:AddToFilter(workspace)
	expect(params.FilterDescendantsInstances).toEqual({ workspace })
	expect(TweenInfo.new(0.5).EasingStyle).toBe(Enum.EasingStyle.Quad)
	expect(Font.fromEnum(Enum.Font.GothamBold).Bold).toBe(true)
	expect(PhysicalProperties.new(Enum.Material.Water).Density).toBe(1)
	expect(Axes.new(Enum.NormalId.Left).X).toBe(true)
end)

it("gives back the angles of a rotation, in every order", function()
	local random = Random.new(3)
	for _, order in Enum.RotationOrder:GetEnumItems() do
		for _ = 1, 50 do
			local frame = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 2 * math.pi))
			local x, y, z = frame:ToEulerAngles(order)
			expect(CFrame.fromEulerAngles(x, y, z, order):FuzzyEq(frame, 1e-3)).toBe(true)
			expect(CFrame.fromAxisAngle(frame:ToAxisAngle()):FuzzyEq(frame, 1e-3)).toBe(true)
		end
	end
end)

it("looks at a target, upright", function()
	local from, target = Vector3.new(1, 2, 3), Vector3.new(-4, 0, 8)
	local frame = CFrame.lookAt(from, target)
	expect(frame.LookVector:FuzzyEq((target - from).Unit)).toBe(true)
	expect({ frame.RightVector.Y, frame.UpVector.Y > 0 }).toEqual({ 0, true })
	expect(CFrame.new(Vector3.zero, -Vector3.zAxis)).toBe(CFrame.identity)
end)

it("draws the numbers of Luau's own generator", function()
	for _, seed in { 0, 1, 12345, -8 } do
		local random = Random.new(seed)
		math.randomseed(seed)
		for _ = 1, 50 do
			expect(random:Clone():NextInteger(-5, 1e6)).toBe(math.random(-5, 1e6))
			random:NextInteger(0, 1)
			expect(random:NextNumber()).toBe(math.random())
		end
	end
end)

it("keeps the calendar", function()
	local random = Random.new(5)
	for _ = 1, 300 do
		local seconds = random:NextInteger(0, 2 ^ 33)
		local iso = DateTime.fromUnixTimestamp(seconds):ToIsoDate()
		expect(iso).toBe(os.date("!%Y-%m-%dT%H:%M:%SZ", seconds))
		expect(DateTime.fromIsoDate(iso).UnixTimestamp).toBe(seconds)
	end
	local landing = DateTime.fromUniversalTime(1969, 7, 20, 20, 17)
	expect(landing:FormatUniversalTime("LLLL [at] ss", "en-us")).toBe("Sunday, July 20, 1969 8:17 PM at 00")
	expect(DateTime.fromIsoDate("1969-07-20T16:17:00-04:00")).toBe(landing)
	expect(DateTime.fromIsoDate("2023-02-30")).toBeNil()
end)

it("reads back the JSON that it writes", function()
	local random = Random.new(11)
	local function any(depth)
		local kind = random:NextInteger(1, if depth < 4 then 5 else 3)
		if kind <= 3 then
			local text = utf8.char(random:NextInteger(0, 127), random:NextInteger(0, 0xD7FF))
			return (select(kind, random:NextNumber(-1e9, 1e9), text, depth % 2 == 0))
		end
		local value = {}
		for index = 1, random:NextInteger(0, 4) do
			value[if kind == 4 then index else `key "{index}"`] = any(depth + 1)
		end
		return value
	end
	for _ = 1, 200 do
		local value = any(0)
		expect(HttpService:JSONDecode(HttpService:JSONEncode(value))).toEqual(value)
	end
	expect(HttpService:JSONEncode({ a = {} })).toBe('{"a":[]}')
	expect(HttpService:JSONDecode(' [ "\\ud83d\\ude00", -1.5e2, null ] ')).toEqual({ "😀", -150 })
end)

it("refuses what is not JSON", function()
	for _, text in { "", "{", "[1,]", '{"a" 1}', "01", "nul", '"\\x"', "1 2", string.rep("[", 1e5) } do
		expect(function()
			HttpService:JSONDecode(text)
		end).toThrow("Can't parse JSON")
	end
end)

it("splits and normalises Unicode", function()
	local text, graphemes = "ae\u{0301}👍🏽", {}
	for first, last in utf8.graphemes(text, 2) do
		table.insert(graphemes, string.sub(text, first, last))
	end
	expect(graphemes).toEqual({ "e\u{0301}", "👍🏽" })
	expect({ utf8.nfcnormalize("e\u{0301}"), utf8.nfdnormalize("\u{00E9}") }).toEqual({ "\u{00E9}", "e\u{0301}" })
end)

it("makes GUIDs", function()
	local guid = HttpService:GenerateGUID()
	expect(string.find(guid, "^{%x+%-%x+%-4%x+%-%x+%-%x+}$")).toBe(1)
	expect(#HttpService:GenerateGUID(false)).toBe(36)
	expect(guid == HttpService:GenerateGUID()).toBe(false)
end)

it("knows an enum's items by their old names too", function()
	expect(Enum.RaycastFilterType.Blacklist).toBe(Enum.RaycastFilterType.Exclude)
	expect(Enum.KeyCode.Unknown.Value).toBe(0)
	expect(Enum.Font.GothamSemibold).toBe(Enum.Font.GothamMedium)
end)

it("carries buffers and infinities through JSON", function()
	local random, bytes = Random.new(5), ""
	for _ = 1, 40 do
		local back = HttpService:JSONDecode(HttpService:JSONEncode({ buffer.fromstring(bytes), -math.huge }))
		expect({ buffer.tostring(back[1]), back[2] }).toEqual({ bytes, -math.huge })
		bytes ..= string.char(random:NextInteger(0, 255))
	end
	expect(HttpService:JSONEncode(buffer.fromstring("Luau"))).toBe('{"m":null,"t":"buffer","base64":"THVhdQ=="}')
	local packed = HttpService:JSONEncode(buffer.create(1e5))
	expect({ #packed < 100, buffer.len(HttpService:JSONDecode(packed)) }).toEqual({ true, 1e5 })
	expect(HttpService:JSONDecode('{"t":"numeric","v":"inf"}')).toEqual({ t = "numeric", v = "inf" })
end)

it("takes what is no number for 0 in a constructor", function()
	expect({ Color3.new("Red"), Vector3.new(true, "2", 3) }).toEqual({ Color3.new(), Vector3.new(0, 2, 3) })
end)

it("compares settings by value, as they change", function()
	local font, params = Font.fromName("Arial"), RaycastParams.new()
	expect(params == RaycastParams.new()).toBe(true)
	font.Bold, params.IgnoreWater = true, true
	expect({ font.Weight, params == RaycastParams.new() }).toEqual({ Enum.FontWeight.Bold, false })
end)

it("has curve keys", function()
	local key = FloatCurveKey.new(1, 2, Enum.KeyInterpolationMode.Linear)
	expect({ typeof(key), key.Time, key.Value }).toEqual({ "FloatCurveKey", 1, 2 })
	expect(RotationCurveKey.new(0, CFrame.new(1, 2, 3)).Value.Y).toBe(2)
end)

it("registers shared tables by name", function()
	local registry = game:GetService("SharedTableRegistry")
	registry:GetSharedTable("scores").total = 1
	expect(registry:GetSharedTable("scores").total).toBe(1)
	registry:SetSharedTable("scores", SharedTable.new({ total = 2 }))
	expect(registry:GetSharedTable("scores").total).toBe(2)
	registry:SetSharedTable("scores", nil)
	expect(SharedTable.size(registry:GetSharedTable("scores"))).toBe(0)
end)

it("has shared tables", function()
	local scores = SharedTable.new({ total = 1, list = { "a" } })
	local frozen = SharedTable.cloneAndFreeze(scores, true)
	expect(SharedTable.increment(scores, "total", 2)).toBe(1)
	scores.list[2] = "b"
	local seen = {}
	for key, value in scores.list do
		table.insert(seen, key .. value)
	end
	expect({ typeof(scores.list), scores.total, SharedTable.size(frozen.list) }).toEqual({ "SharedTable", 3, 1 })
	expect(seen).toEqual({ "1a", "2b" })
	expect(function()
		frozen.list[1] = "c"
	end).toThrow("frozen")
	expect(function()
		scores[1.5] = true
	end).toThrow("key")
end)
