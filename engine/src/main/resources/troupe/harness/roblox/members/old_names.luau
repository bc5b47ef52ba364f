--!strict
-- Properties that are an older view of another one.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local byClass: { [string]: any } = {}

	local function view(className: string, name: string, of: string, read: Roblox.Fn?, write: Roblox.Fn?)
		byClass[className] = byClass[className] or { getters = {}, setters = {} }
		byClass[className].getters[name] = function(node: Node)
			local value = realm.tree.objectOf(node)[of]
			return if read then read(value) else value
		end
		byClass[className].setters[name] = function(node: Node, value: any)
			local object = realm.tree.objectOf(node)
			object[of] = if write then write(value, object[of]) else value
		end
	end

	local function brickColour(className: string, name: string)
		view(className, name, `{name}3`, function(colour)
			return realm.globals.BrickColor.new(colour)
		end, function(brick)
			return brick.Color
		end)
	end

	for _, limb in { "Head", "LeftArm", "LeftLeg", "RightArm", "RightLeg", "Torso" } do
		brickColour("BodyColors", `{limb}Color`)
	end
	brickColour("GuiObject", "BackgroundColor")
	brickColour("GuiObject", "BorderColor")
	view("GuiObject", "Transparency", "BackgroundTransparency")
	function byClass.GuiObject.setters.Transparency(node: Node, value: number)
		for _, name in { "BackgroundTransparency", "TextTransparency" } do
			if realm.classes.member(node.className, name) then
				realm.properties.store(node, name, value)
			end
		end
	end
	view("Sound", "MaxDistance", "RollOffMaxDistance")
	view("Sound", "MinDistance", "RollOffMinDistance")
	view("Sound", "Pitch", "PlaybackSpeed")
	view("Tool", "GripPos", "Grip", function(grip)
		return grip.Position
	end, function(position, grip)
		return grip.Rotation + position
	end)

	return byClass
end
