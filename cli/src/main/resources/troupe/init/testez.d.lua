-- TestEZ's globals, for your editor. `troupe init --types` writes this file, and runs never read it.

export type TestEzExpectation = {
	to: TestEzExpectation,
	be: TestEzExpectation,
	been: TestEzExpectation,
	have: TestEzExpectation,
	was: TestEzExpectation,
	at: TestEzExpectation,
	never: TestEzExpectation,
	a: (typeName: string) -> TestEzExpectation,
	an: (typeName: string) -> TestEzExpectation,
	ok: () -> TestEzExpectation,
	equal: (expected: any) -> TestEzExpectation,
	near: (expected: number, limit: number?) -> TestEzExpectation,
	throw: (text: string?) -> TestEzExpectation,
	-- Matchers from `expect.extend`.
	[string]: any,
}

declare expect: typeof(setmetatable(
	{} :: { extend: (matchers: { [string]: (...any) -> { pass: boolean, message: string? } }) -> () },
	{} :: { __call: (self: any, value: any) -> TestEzExpectation }
))

declare function describe(name: string, body: () -> ()): ()
declare function describeFOCUS(name: string, body: () -> ()): ()
declare function describeSKIP(name: string, body: () -> ()): ()
declare function fdescribe(name: string, body: () -> ()): ()
declare function xdescribe(name: string, body: () -> ()): ()

declare function it(name: string, body: (context: any) -> ()): ()
declare function itFOCUS(name: string, body: (context: any) -> ()): ()
declare function itSKIP(name: string, body: (context: any) -> ()): ()
declare function itFIXME(name: string, body: (context: any) -> ()): ()
declare function fit(name: string, body: (context: any) -> ()): ()
declare function xit(name: string, body: (context: any) -> ()): ()

declare function beforeAll(hook: (context: any) -> ()): ()
declare function afterAll(hook: (context: any) -> ()): ()
declare function beforeEach(hook: (context: any) -> ()): ()
declare function afterEach(hook: (context: any) -> ()): ()

declare function FOCUS(): ()
declare function SKIP(): ()
declare function FIXME(message: string?): ()
