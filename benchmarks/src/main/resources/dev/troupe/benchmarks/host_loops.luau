--!strict
-- Loops over Instances and datatypes, the same for Troupe's host and for Lune's `@lune/roblox`.
-- Each gives a number that shows its work, on which the two must agree.

type Loop = (count: number) -> number

return function(roblox: any): { [string]: Loop }
	local Instance, Vector3, CFrame = roblox.Instance, roblox.Vector3, roblox.CFrame
	local UDim2, Color3 = roblox.UDim2, roblox.Color3
	local loops: { [string]: Loop } = {}

	local function folderOf(size: number): any
		local folder = Instance.new("Folder")
		for index = 1, size do
			local part = Instance.new("Part")
			part.Name, part.Anchored, part.Transparency = `Part{index}`, true, 0.5
			part.Parent = folder
		end
		return folder
	end

	function loops.create(count)
		local total = 0
		for _ = 1, count // 50 do
			local folder = folderOf(10)
			total += #folder:GetChildren()
			folder:Destroy()
		end
		return total
	end

	function loops.get(count)
		local part, total = folderOf(1).Part1, 0
		for _ = 1, count do
			total += part.Transparency + #part.Name + if part.Anchored then 1 else 0
		end
		return total
	end

	function loops.set(count)
		local part = Instance.new("Part")
		for index = 1, count do
			part.Transparency, part.Anchored = index % 4 / 4, index % 2 == 0
		end
		return part.Transparency
	end

	function loops.attributes(count)
		local part, total = Instance.new("Part"), 0
		for index = 1, count do
			part:SetAttribute("Coins", index)
			total += part:GetAttribute("Coins")
		end
		return total
	end

	function loops.find(count)
		local folder, total = folderOf(20), 0
		for _ = 1, count do
			total += if folder:FindFirstChild("Part10") == folder.Part10 then 1 else 0
		end
		return total
	end

	function loops.clone(count)
		local folder, total = folderOf(20), 0
		for _ = 1, count // 50 do
			total += #folder:Clone():GetChildren()
		end
		return total
	end

	function loops.Vector3(count)
		local sum = Vector3.new(0, 0, 0)
		for index = 1, count do
			local step = Vector3.new(index % 3, 4, 0) * 2
			sum += Vector3.new(step:Dot(step) % 2, step.Y, step.Magnitude // 8)
		end
		return sum.X + sum.Y + sum.Z
	end

	function loops.CFrame(count)
		local total = 0
		for index = 1, count do
			local frame = CFrame.new(index % 8, 2, 3) * CFrame.Angles(0, index, 0)
			total += frame.Position.X + math.round(frame:Inverse().Y)
		end
		return total
	end

	function loops.UDim2(count)
		local total = 0
		for index = 1, count do
			local size = UDim2.new(0.5, index % 8, 0, 4) + UDim2.fromOffset(1, 2)
			total += size.X.Offset + size.Y.Scale
		end
		return total
	end

	function loops.Color3(count)
		local total = 0
		for index = 1, count do
			total += Color3.new(index % 2, 0, 1):Lerp(Color3.fromRGB(255, 0, 0), 0.5).R
		end
		return total
	end

	return loops
end
