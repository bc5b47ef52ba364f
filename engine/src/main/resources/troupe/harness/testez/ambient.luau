--!strict
-- TestEZ's globals on a runtime with no `setfenv`, such as Lute. Every module of the block sees them,
-- and each leads to the group or the test that is running.

local Types = require("@troupe/types")

local NAMES = string.split(
	"describe describeFOCUS describeSKIP fdescribe xdescribe it itFOCUS itSKIP itFIXME fit xit "
		.. "FOCUS SKIP FIXME HACK_NO_XPCALL beforeAll afterAll beforeEach afterEach fail",
	" "
)

local Ambient = { current = {} :: Types.Globals }

-- Must come before the block's first module loads.
function Ambient.install(shared: Types.Globals)
	for _, name in NAMES do
		shared[name] = function(...)
			return Ambient.current[name](...)
		end
	end
	shared.expect = setmetatable({}, {
		__call = function(_, ...)
			return Ambient.current.expect(...)
		end,
		__index = function(_, key)
			return Ambient.current.expect[key]
		end,
	})
end

return Ambient
