-- As much of Roblox's API as the harness and the plugin use. selene decides which files may use these globals.
-- This is not a .luau file because StyLua and selene cannot parse declarations.

declare task: {
	spawn: (body: ((...any) -> ...any) | thread, ...any) -> thread,
	defer: (body: ((...any) -> ...any) | thread, ...any) -> thread,
	delay: (seconds: number?, body: ((...any) -> ...any) | thread, ...any) -> thread,
	wait: (seconds: number?) -> number,
	cancel: (thread: thread) -> (),
}

declare extern type RBXScriptConnection with
	function Disconnect(self): ()
end

type RBXScriptSignal<T...> = { Connect: (self: any, listener: (T...) -> ()) -> RBXScriptConnection }

declare extern type Instance with
	Name: string
	ClassName: string
	Parent: Instance?
	ChildAdded: RBXScriptSignal<Instance>
	function Destroy(self): ()
	function FindFirstChild(self, name: string): Instance?
	function GetChildren(self): { Instance }
	function GetFullName(self): string
	function GetPropertyChangedSignal(self, name: string): RBXScriptSignal<>
	function IsDescendantOf(self, ancestor: Instance): boolean
end

declare extern type ModuleScript extends Instance with
	Source: string
end

declare extern type DataModel extends Instance with
	function GetService(self, name: string): any
end

declare extern type EnumItem with end
declare extern type Color3 with end
declare extern type UDim with end
declare extern type UDim2 with end
declare extern type DockWidgetPluginGuiInfo with end

declare extern type GuiObject extends Instance with
	Visible: boolean
end

declare extern type Frame extends GuiObject with end
declare extern type ScrollingFrame extends GuiObject with end
declare extern type TextButton extends GuiObject with end

declare extern type TextLabel extends GuiObject with
	Text: string
end

declare extern type DockWidgetPluginGui extends Instance with
	Enabled: boolean
	Title: string
end

declare extern type PluginToolbarButton extends Instance with
	Click: RBXScriptSignal<>
	ClickableWhenViewportHidden: boolean
	function SetActive(self, isActive: boolean): ()
end

declare extern type PluginToolbar extends Instance with
	function CreateButton(self, id: string, tooltip: string, icon: string): PluginToolbarButton
end

declare extern type Plugin extends Instance with
	Unloading: RBXScriptSignal<>
	function CreateDockWidgetPluginGuiAsync(self, id: string, info: DockWidgetPluginGuiInfo): DockWidgetPluginGui
	function CreateToolbar(self, name: string): PluginToolbar
	function GetSetting(self, key: string): any
	function SetSetting(self, key: string, value: any): ()
end

declare Enum: { [string]: { [string]: EnumItem } }
declare Instance: { new: (className: string) -> Instance }
declare UDim: { new: (scale: number, offset: number) -> UDim }
declare UDim2: {
	new: (xScale: number?, xOffset: number?, yScale: number?, yOffset: number?) -> UDim2,
	fromOffset: (x: number, y: number) -> UDim2,
	fromScale: (x: number, y: number) -> UDim2,
}
declare DockWidgetPluginGuiInfo: {
	new: (state: EnumItem, isEnabled: boolean, overrides: boolean, ...number) -> DockWidgetPluginGuiInfo,
}
declare DateTime: { [string]: (...any) -> any }

declare game: DataModel
declare plugin: Plugin
-- Its children are whatever the place holds.
declare script: any

declare function collectgarbage(option: string): number?
declare function delay(seconds: number?, body: () -> ()): ()
declare function settings(): { Studio: Instance }
declare function tick(): number
declare function time(): number
declare function warn(...: any): ()
