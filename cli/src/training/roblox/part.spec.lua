return function()
	it("has Instances and datatypes", function()
		local part = Instance.new("Part")
		part.Size = Vector3.new(1, 2, 3)
		part.Material = Enum.Material.Wood
		part.Parent = game:GetService("ReplicatedStorage")
		expect(script.Parent.Name).to.be.ok()
	end)
end
