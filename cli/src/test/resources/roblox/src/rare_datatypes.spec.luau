--# selene: allow(undefined_variable, incorrect_standard_library_use)
local lest = require("@lest")
local it, expect = lest.it, lest.expect

it("formats a date in the words and the order of a locale", function()
	local landing = DateTime.fromUniversalTime(1969, 7, 20, 20, 17)
	expect(landing:FormatUniversalTime("LLLL", "fr-fr")).toBe("dimanche 20 juillet 1969 20:17")
	expect(landing:FormatUniversalTime("L", "en-GB")).toBe("20/07/1969")
	expect(landing:FormatUniversalTime("LL", "zh-cn")).toBe("1969年7月20日")
	expect(landing:FormatUniversalTime("MMMM", "ru-ru")).toBe("июль")
	expect(landing:FormatUniversalTime("D MMMM dd", "ru-ru")).toBe("20 июля вс")
	expect(landing:FormatUniversalTime("L llll", "en-us")).toBe("07/20/1969 Sun, Jul 20, 1969 8:17 PM")
end)

it("adds and removes capabilities without changing the set", function()
	local audio, ui = Enum.SecurityCapability.Audio, Enum.SecurityCapability.UI
	local one = SecurityCapabilities.new(audio)
	local both = one:Add(SecurityCapabilities.new(ui))
	expect({ one:Contains(audio, ui), both:Contains(one), both:Remove(ui) == one }).toEqual({ false, true, true })
	expect(SecurityCapabilities.fromCurrent():Contains(both)).toBe(true)
end)

it("keeps the fields of a search, a curve's key and a user", function()
	local search = CatalogSearchParams.new()
	search.SearchKeyword = "hat"
	expect({ search.SearchKeyword, search.Limit, search.MaxPrice }).toEqual({ "hat", 30, 2147483647 })

	local key = ValueCurveKey.new(1, "open", Enum.KeyInterpolationMode.Constant)
	expect({ typeof(key), key.Time, key.Value }).toEqual({ "ValueCurveKey", 1, "open" })

	local user = User.fromId(2 ^ 52)
	expect(User.fromString(user:ToString())).toBe(user)
end)

it("hides the text of a secret", function()
	local secret = game:GetService("HttpService"):GetSecret("key"):AddPrefix("Bearer ")
	expect({ typeof(secret), tostring(secret) }).toEqual({ "Secret", "Secret(key)" })
end)

it("reflects classes and their properties", function()
	local reflection = game:GetService("ReflectionService")
	local part = reflection:GetClass("Part")
	expect(part.Superclass).toBe("FormFactorPart")
	expect(part.Subclasses).toContain("Seat")
	expect(reflection:GetClass("Part", { IsA = "GuiObject" })).toBe(nil)

	local byName = {}
	for _, property in reflection:GetPropertiesOfClass("Part") do
		byName[property.Name] = property
	end
	expect({ byName.Anchored.Owner, byName.Anchored.Type.ScriptType }).toEqual({ "BasePart", "boolean" })
	expect({ byName.Anchored.Serialized, byName.Mass.Serialized }).toEqual({ true, false })
	expect(byName.Mass.Permits.Write).toBe(nil)
end)

it("keeps a collection up to date", function()
	local root, heard = Instance.new("Folder", workspace), {}
	local lava = Instance.new("Part", root)
	lava:AddTag("Hot")
	local collection = game:GetService("CollectionService"):CreateCollection("Part.Hot", root)
	for _, name in { "OnAdded", "OnRemoved" } do
		collection[name] = function()
			table.insert(heard, name)
		end
	end
	function collection.OnPropertyChanged.Name(part)
		table.insert(heard, part.Name)
	end
	task.wait()
	lava.Name = "Lava"
	lava:RemoveTag("Hot")
	task.wait(0.1)
	lava.Name = "Stone"
	expect(heard).toEqual({ "OnAdded", "Lava", "OnRemoved" })
	root:Destroy()
end)

it("styles a property by the rule of the highest priority", function()
	local screen = Instance.new("ScreenGui")
	screen.Parent = Instance.new("Folder")
	local sheet, label = Instance.new("StyleSheet"), Instance.new("TextLabel", screen)
	local link = Instance.new("StyleLink", screen)
	link.StyleSheet = sheet
	sheet:SetAttribute("Large", 40)
	for selector, size in { TextLabel = 20, [".Title"] = "$Large" } do
		local rule = Instance.new("StyleRule", sheet)
		rule.Selector, rule.Priority = selector, if size == 20 then 1 else 2
		rule:SetProperty("TextSize", size)
	end
	expect(label:GetStyled("TextSize")).toBe(20)
	label:AddTag("Title")
	expect({ label:GetStyled("TextSize"), label:GetStyled("Text") }).toEqual({ 40, "Label" })
end)

it("works out a camera's other fields of view, and measures no text outside the game", function()
	local camera = Instance.new("Camera")
	expect({ camera.MaxAxisFieldOfView, math.round(camera.DiagonalFieldOfView) }).toEqual({ 70, 89 })
	expect(Instance.new("TextLabel").TextBounds).toBe(Vector2.zero)
end)

it("selects the first visible object in a container, and tells the GUIs above it", function()
	local service, frame, heard = game:GetService("GuiService"), Instance.new("Frame"), {}
	for order = 3, 1, -1 do
		local button = Instance.new("TextButton", frame)
		button.Name, button.SelectionOrder, button.Visible = `Button{order}`, order, order > 1
	end
	frame.SelectionChanged:Connect(function(isSelected, old, new)
		table.insert(heard, `{isSelected} {old} {new}`)
	end)
	service:Select(frame)
	service.SelectedObject = frame.Button3
	service.SelectedObject = nil
	expect(heard).toEqual({ "false nil Button2", "false Button2 Button3", "false Button3 nil" })
end)

it("takes the least and the greatest of vectors through their libraries", function()
	expect(Vector3.min(Vector3.new(1, 5, 3), Vector3.new(4, 2, 6), Vector3.new(9, 9, 0))).toBe(Vector3.new(1, 2, 0))
	expect(Vector3.max(Vector3.new(1, 5, 3), Vector3.new(4, 2, 6))).toBe(Vector3.new(4, 5, 6))
	expect(Vector2.max(Vector2.xAxis, Vector2.yAxis) == Vector2.one).toBe(true)
	expect(pcall(Vector2.min, Vector3.one, Vector2.one)).toBe(false)
end)

it("keeps an Instance in an attribute as a handle", function()
	local part, target = Instance.new("Part"), Instance.new("Part")
	part:SetAttribute("Target", target)
	local handle = part:GetAttribute("Target")
	expect({ typeof(handle), handle:Get() == target, handle:Wait(1) == target }).toEqual({
		"InstanceHandle",
		true,
		true,
	})
	expect({ handle == InstanceHandle.new(target), handle == InstanceHandle.new(part) }).toEqual({ true, false })
	expect(InstanceHandle.new(nil):Wait()).toBeNil()
	expect({ (pcall(handle.Wait, handle, 0)), (pcall(InstanceHandle.new, 1)) }).toEqual({ false, false })
end)

it("makes Faces and Axes of the items among their arguments", function()
	expect(tostring(Faces.new(false, Enum.NormalId.Top, nil, "Left"))).toBe("Top")
	expect(tostring(Axes.new(false, Enum.Axis.Y))).toBe("Y")
end)
