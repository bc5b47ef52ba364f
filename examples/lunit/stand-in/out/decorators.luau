--!nocheck
-- Both keys are read through the metatable, as lunit reads them, so a subclass shares its parent's.

local function metadataOf(class, method)
	local key = if method then "lunit:method:test" else "lunit:class"
	class[key] = class[key] or {}
	if method == nil then
		return class[key]
	end
	class[key][method] = class[key][method] or { name = method, options = { lifecycles = {} } }
	return class[key][method].options
end

local function setting(field, value)
	return function(class, method)
		metadataOf(class, method)[field] = value
	end
end

local function adding(field, values)
	return function(class, method)
		local metadata = metadataOf(class, method)
		local list = metadata[field] or {}
		metadata[field] = table.move(values, 1, #values, #list + 1, list)
	end
end

local decorators = {
	Test = setting("isTest", true),
	Only = setting("only", true),
	Negated = setting("negated", true),
	Tag = function(...)
		return adding("tags", { ... })
	end,
	Skip = function(condition, message)
		return setting("disabled", { value = condition, message = message })
	end,
	Disabled = function(message)
		return setting("disabled", { value = true, message = message })
	end,
}

for _, hook in { "BeforeAll", "BeforeEach", "AfterEach", "AfterAll" } do
	decorators[hook] = adding("lifecycles", { hook })
end

local FIELDS = {
	DisplayName = "displayName",
	Each = "cases",
	Retry = "retries",
	Repeat = "repeats",
	Timeout = "timeout",
	Order = "order",
}
for name, field in FIELDS do
	decorators[name] = function(value)
		return setting(field, value)
	end
end

return decorators
