--!strict
-- The types of `@lest`, for your editor. `troupe init --types` writes this file, and runs never read it.

export type TestBody = () -> ...any
export type Emit = (event: { [string]: any }) -> ()
export type RunOptions = { nameFilter: string? }

export type Matchers = {
	toBe: (expected: any) -> Matchers,
	toNotBe: (expected: any) -> Matchers,
	toEqual: (expected: any) -> Matchers,
	toNotEqual: (expected: any) -> Matchers,
	toBeTruthy: () -> Matchers,
	toBeFalsy: () -> Matchers,
	toBeNil: () -> Matchers,
	toNotBeNil: () -> Matchers,
	toBeA: (typeName: string) -> Matchers,
	toContain: (item: any) -> Matchers,
	toHaveLength: (length: number) -> Matchers,
	toBeGreaterThan: (bound: number | string) -> Matchers,
	toBeGreaterThanOrEqual: (bound: number | string) -> Matchers,
	toBeLessThan: (bound: number | string) -> Matchers,
	toBeLessThanOrEqual: (bound: number | string) -> Matchers,
	toBeCloseTo: (expected: number, digits: number?) -> Matchers,
	toMatch: (pattern: string) -> Matchers,
	toThrow: (text: string?) -> Matchers,
	toNotThrow: () -> Matchers,
	toMatchSnapshot: (hint: string?) -> Matchers,
}

type Test = (name: string, body: TestBody?) -> ()
type SkippedTest = (name: string, body: TestBody?, reason: string?) -> ()
type Group = (name: string, body: () -> ()) -> ()
type Hook = (hook: TestBody) -> ()

export type It = Test & { only: Test, skip: SkippedTest, todo: (name: string) -> () }
export type Describe = Group & { only: Group, skip: Group }

type Lest = {
	describe: Describe,
	it: It,
	xit: SkippedTest,
	expect: (value: any) -> Matchers,
	beforeAll: Hook,
	beforeEach: Hook,
	afterEach: Hook,
	afterAll: Hook,
	reset: () -> (),
	run: (emit: Emit, options: RunOptions?) -> (number, number, number),
	capture: (register: () -> (), options: RunOptions?) -> { { [string]: any } },
	protocolVersion: number,
}

return (nil :: any) :: Lest
