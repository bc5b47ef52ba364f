--!strict
--# selene: allow(undefined_variable)
-- The toolbar button and the dockable panel.

local Controller = require(script.Parent.Controller)

local ROW = 24
local GAP = 6
local BUTTON_WIDTH = 84

local function create(className: string, parent: Instance, properties: { [string]: any }): any
	local instance: any = Instance.new(className)
	for name, value in properties do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end

local function color(role: EnumItem): Color3
	return (settings().Studio :: any).Theme:GetColor(role)
end

local function stack(parent: Instance, direction: EnumItem)
	create("UIListLayout", parent, {
		FillDirection = direction,
		Padding = UDim.new(0, GAP),
		SortOrder = Enum.SortOrder.LayoutOrder,
	})
end

local function row(parent: Instance, name: string, order: number, direction: EnumItem): Frame
	local frame = create("Frame", parent, {
		Name = name,
		LayoutOrder = order,
		AutomaticSize = Enum.AutomaticSize.Y,
		BackgroundTransparency = 1,
		Size = UDim2.new(1, 0, 0, 0),
	})
	stack(frame, direction)
	return frame
end

local function label(parent: Instance, name: string, order: number, margin: number): TextLabel
	return create("TextLabel", parent, {
		Name = name,
		LayoutOrder = order,
		AutomaticSize = Enum.AutomaticSize.Y,
		BackgroundTransparency = 1,
		Size = UDim2.new(1, -margin, 0, ROW),
		TextColor3 = color(Enum.StudioStyleGuideColor.MainText),
		TextSize = 10,
		TextWrapped = true,
		TextXAlignment = Enum.TextXAlignment.Left,
	})
end

local function button(parent: Instance, text: string, order: number, onClick: () -> ()): TextButton
	local made = create("TextButton", parent, {
		Name = text,
		Text = text,
		LayoutOrder = order,
		BackgroundColor3 = color(Enum.StudioStyleGuideColor.Button),
		BorderColor3 = color(Enum.StudioStyleGuideColor.Border),
		Size = UDim2.fromOffset(BUTTON_WIDTH, ROW),
		TextColor3 = color(Enum.StudioStyleGuideColor.ButtonText),
		TextSize = 10,
	})
	made.Activated:Connect(function()
		onClick()
	end)
	return made
end

local function dock(plugin: Plugin, onOpen: () -> ()): ScrollingFrame
	local widget = plugin:CreateDockWidgetPluginGuiAsync(
		"Troupe",
		DockWidgetPluginGuiInfo.new(Enum.InitialDockState.Float, false, false, 440, 260, 300, 140)
	)
	widget.Title = "Troupe"
	local toggle = plugin:CreateToolbar("Troupe"):CreateButton("Troupe", "Choose the project to run tests from", "")
	toggle.ClickableWhenViewportHidden = true
	toggle.Click:Connect(function()
		widget.Enabled = not widget.Enabled
		if widget.Enabled then
			onOpen()
		end
	end)
	widget:GetPropertyChangedSignal("Enabled"):Connect(function()
		toggle:SetActive(widget.Enabled)
	end)

	local page = create("ScrollingFrame", widget, {
		AutomaticCanvasSize = Enum.AutomaticSize.Y,
		BackgroundColor3 = color(Enum.StudioStyleGuideColor.MainBackground),
		BorderSizePixel = 0,
		CanvasSize = UDim2.new(),
		Size = UDim2.fromScale(1, 1),
	})
	local edge = UDim.new(0, 2 * GAP)
	create("UIPadding", page, { PaddingLeft = edge, PaddingRight = edge, PaddingTop = edge })
	stack(page, Enum.FillDirection.Vertical)
	return page
end

local Panel = {}

-- Returns the function that draws a state.
function Panel.new(plugin: Plugin, controller: Controller.Controller): (Controller.State) -> ()
	local page = dock(plugin, controller.refresh)
	local actions = row(page, "Actions", 1, Enum.FillDirection.Horizontal)
	local start = button(actions, "Start", 1, controller.start)
	local stop = button(actions, "Stop", 2, controller.stop)
	button(actions, "Refresh", 3, controller.refresh)
	local status = label(page, "Status", 2, 0)
	local list: Frame? = nil
	local listed = ""

	return function(state)
		start.Visible, stop.Visible = not state.isStarted, state.isStarted
		status.Text = state.status

		local current = state.connected
		local keys = { if current then current.bridge .. current.path else "" }
		for _, offer in state.offers do
			table.insert(keys, offer.bridge .. offer.path)
		end
		-- Rows that were made afresh for each report could not be clicked during a run.
		if listed == table.concat(keys, "\n") then
			return
		end
		listed = table.concat(keys, "\n")
		if list then
			list:Destroy()
		end
		local rows = row(page, "Projects", 3, Enum.FillDirection.Vertical)
		list = rows
		for index, offer in state.offers do
			local line = row(rows, offer.name, index, Enum.FillDirection.Horizontal)
			button(line, if keys[index + 1] == keys[1] then "Selected" else "Connect", 1, function()
				controller.connect(offer)
			end)
			label(line, "Project", 2, BUTTON_WIDTH + GAP).Text = `{offer.name}\n{offer.path} (process {offer.pid})`
		end
	end
end

return Panel
