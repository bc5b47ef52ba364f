-- The type of JestGlobals, for your editor. `troupe init --types` writes this file, and runs never read it.
-- local Globals: JestGlobals = require(DevPackages.JestGlobals)

export type JestMatchers = {
	never: JestMatchers,
	resolves: JestMatchers,
	rejects: JestMatchers,
	toBe: (expected: any) -> (),
	toEqual: (expected: any) -> (),
	toStrictEqual: (expected: any) -> (),
	toContain: (expected: any) -> (),
	toContainEqual: (expected: any) -> (),
	toMatch: (expected: any) -> (),
	toMatchObject: (expected: any) -> (),
	toBeInstanceOf: (expected: any) -> (),
	toBeDefined: () -> (),
	toBeUndefined: () -> (),
	toBeNil: () -> (),
	toBeNan: () -> (),
	toBeTruthy: () -> (),
	toBeFalsy: () -> (),
	toHaveBeenCalled: () -> (),
	toHaveReturned: () -> (),
	toBeGreaterThan: (expected: number) -> (),
	toBeGreaterThanOrEqual: (expected: number) -> (),
	toBeLessThan: (expected: number) -> (),
	toBeLessThanOrEqual: (expected: number) -> (),
	toHaveLength: (expected: number) -> (),
	toHaveBeenCalledTimes: (expected: number) -> (),
	toBeCloseTo: (expected: number, digits: number?) -> (),
	toThrow: (...any) -> (),
	toHaveProperty: (...any) -> (),
	toHaveBeenCalledWith: (...any) -> (),
	toHaveBeenLastCalledWith: (...any) -> (),
	toMatchSnapshot: (...any) -> (),
	-- The rarer matchers, and those from `expect.extend`.
	[string]: any,
}

-- Calling it declares a test or a group. Its members are `only`, `skip`, `each` and the like.
export type JestDeclare = typeof(setmetatable(
	{} :: { [string]: any },
	{} :: { __call: (self: any, name: string, body: (...any) -> ...any, timeoutMs: number?) -> () }
))

export type JestGlobals = {
	describe: JestDeclare,
	it: JestDeclare,
	test: JestDeclare,
	beforeAll: (hook: (...any) -> ...any, timeoutMs: number?) -> (),
	afterAll: (hook: (...any) -> ...any, timeoutMs: number?) -> (),
	beforeEach: (hook: (...any) -> ...any, timeoutMs: number?) -> (),
	afterEach: (hook: (...any) -> ...any, timeoutMs: number?) -> (),
	expect: typeof(setmetatable({} :: { [string]: any }, {} :: { __call: (self: any, value: any) -> JestMatchers })),
	jest: {
		fn: (implementation: ((...any) -> ...any)?) -> (any, (...any) -> ...any),
		spyOn: (object: any, member: string) -> any,
		mock: (module: any, factory: (() -> any)?) -> (),
		advanceTimersByTime: (ms: number) -> (),
		useFakeTimers: () -> (),
		useRealTimers: () -> (),
		runAllTimers: () -> (),
		resetModules: () -> (),
		clearAllMocks: () -> (),
		restoreAllMocks: () -> (),
		[string]: any,
	},
	[string]: any,
}
