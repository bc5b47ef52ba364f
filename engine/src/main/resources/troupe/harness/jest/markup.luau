--!strict
-- The snapshot serializer for React's elements and its test renderer's output.

local Values = require("@troupe/jest/values")

type Config = { [string]: any }
type Printer = (value: any, config: Config, indentation: string, depth: number, refs: { any }) -> string

-- React Lua tags its objects with numbers.
local ELEMENT, FORWARD_REF, MEMO = 0xeac7, 0xead0, 0xead3
local BUILT_IN: { [any]: string } = {
	[0xeacb] = "React.Fragment",
	[0xeacd] = "Context.Provider",
	[0xeace] = "Context.Consumer",
	[0xead1] = "React.Suspense",
}

local function ownName(component: any): string
	if type(component) == "function" then
		return debug.info(component, "n")
	end
	return Values.read(component, "displayName") or Values.read(component, "name") or ""
end

local function nameOf(component: any): string
	local tag = if type(component) == "table" then rawget(component, "$$typeof") else component
	if type(component) == "string" or BUILT_IN[tag] then
		return BUILT_IN[tag] or component
	elseif Values.isCallable(component) then
		return if ownName(component) == "" then "Unknown" else ownName(component)
	elseif tag ~= FORWARD_REF and tag ~= MEMO then
		return "UNDEFINED"
	elseif tag == FORWARD_REF and component.displayName then
		return component.displayName
	end
	local inner = component.displayName or ownName(component.render or component.type)
	return (if tag == MEMO then "Memo" else "ForwardRef") .. (if inner == "" then "" else `({inner})`)
end

local function flatten(children: any, into: { any }): { any }
	if Values.isArray(children) then
		for _, child in children do
			flatten(child, into)
		end
	elseif children then
		table.insert(into, children)
	end
	return into
end

local Markup = {}

function Markup.test(value: any): boolean
	return value["$$typeof"] == ELEMENT or tostring(value["$$typeof"]) == "Symbol(react.test.json)"
end

function Markup.serialize(
	element: any,
	config: Config,
	indentation: string,
	depth: number,
	refs: { any },
	show: Printer
)
	local isElement, name = element["$$typeof"] == ELEMENT, nameOf(element.type)
	if depth >= config.maxDepth then
		return `<{name} … />`
	end
	local inner, outer = indentation .. config.indent, config.spacingOuter
	local props, children = {}, {}
	for key, value in element.props or {} do
		if not (isElement and key == "children") then
			local text = show(value, config, inner .. config.indent, depth + 1, refs)
			if type(value) ~= "string" then
				text = if string.find(text, "\n")
					then `\{{outer}{inner}{config.indent}{text}{outer}{inner}}`
					else `\{{text}}`
			end
			table.insert(props, { key = tostring(type(key) == "table" and key.name or key), text = text })
		end
	end
	table.sort(props, function(a, b)
		return a.key < b.key
	end)
	local opening = `<{name}`
	for _, prop in props do
		opening ..= `{config.spacingInner}{inner}{prop.key}={prop.text}`
	end
	opening ..= if #props > 0 then outer .. indentation else ""
	for index, child in if isElement then flatten(element.props.children, {}) else element.children or {} do
		local text = if type(child) == "string"
			then string.gsub(child, "[<>]", { ["<"] = "&lt;", [">"] = "&gt;" })
			else show(child, config, inner, depth + 1, refs)
		children[index] = outer .. inner .. text
	end
	if #children > 0 then
		return `{opening}>{table.concat(children)}{outer}{indentation}</{name}>`
	end
	return opening .. (if #props > 0 and not config.min then "/>" else " />")
end

return Markup
