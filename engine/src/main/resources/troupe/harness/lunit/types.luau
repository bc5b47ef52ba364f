--!strict
-- What `dev.troupe.framework.lunit` tells the Lunit framework, and the classes that it works on.

export type Options = {
	-- The module ids of the project's RuntimeLib and of lunit's entry point.
	runtime: string,
	lunit: string,
	-- Tests with this tag are for the other kind of runtime.
	foreignTag: string,
	-- Tests with one of these run only when they are named.
	slowTags: { string },
	-- Announce every test, whatever its tags, so that Java can plan.
	survey: boolean?,
	-- How long a module may take to load, if that is not the limit of a test.
	loadMs: number?,
	-- A test that takes this long gets a warning.
	warnAfterMs: number?,
}

-- A class or one of its methods as the TypeScript has it. `rows` holds the line of each row.
export type Written = {
	name: string,
	line: number,
	tags: { string }?,
	displayName: string?,
	isTest: boolean?,
	rows: { number }?,
	isBase: boolean?,
	methods: { Written }?,
}

export type TargetOptions = {
	-- The compiled module, unless the compiler made none.
	module: string?,
	outline: { Written },
	-- Each assertion's line in the module, and then its line in the TypeScript.
	assertions: { number },
	-- Whether `@Tag("Parallel")` applies.
	maySplit: boolean?,
	orWhole: boolean?,
}

-- The metadata that lunit's decorators leave for a class or a method.
export type Metadata = {
	isTest: boolean?,
	-- The kinds of hook that it is.
	lifecycles: { string }?,
	displayName: string?,
	tags: { string }?,
	disabled: { value: unknown, message: string? }?,
	only: boolean?,
	order: number?,
	cases: { { unknown } }?,
	retries: number?,
	repeats: number?,
	negated: boolean?,
}

-- What lunit says of an attempt, or in the end of a case. `caseIndex` counts from 0.
export type Result = {
	method: { name: string },
	passed: boolean,
	skipped: boolean,
	elapsedTimeMs: number,
	errorMessage: string?,
	caseIndex: number?,
}

-- What is used of roblox-ts's RuntimeLib, and of its Promise library.
export type Promises = { is: (value: unknown) -> boolean, Status: { [string]: string } }
export type Runtime = {
	Promise: Promises,
	async: (body: (...any) -> ...any) -> (...any) -> any,
	import: (context: unknown, module: unknown) -> any,
	getModule: (context: unknown, ...string) -> unknown,
}

-- A test method, or one row of it.
export type Case = {
	names: { string },
	line: number,
	arguments: { unknown }?,
	-- Set when the case is announced.
	id: number,
	displaced: boolean?,
}

export type Method = {
	name: string,
	line: number,
	metadata: Metadata,
	rows: number,
	cases: { Case },
	-- Whether only the source has it.
	isUncompiled: boolean?,
}

export type Class = {
	name: string,
	line: number,
	metadata: Metadata,
	-- Its tests, in the order of the source.
	methods: { Method },
	-- The line of each decorated method, hooks included.
	lines: { [string]: number },
	-- The loaded class, and lunit's entries for its tests and hooks by name.
	value: any,
	entries: { [string]: { name: string, options: Metadata } },
}

return nil
