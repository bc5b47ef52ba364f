--!strict
-- The contracts inside the debugger. `dev.troupe.frontend.debug.DebugTarget` is the other side.

export type Variable = { name: string, value: any }

-- A call of a function that is not the harness's own.
export type Frame = {
	module: string,
	line: number,
	name: string,
	fn: (...any) -> ...any,
	locals: { Variable },
	upvalues: { Variable },
}

-- A value as an editor lists it. `reference` is 0 unless it can be expanded.
export type Shown = { name: string, value: string, type: string, reference: number }

export type Breakpoint = { line: number, condition: string?, logMessage: string? }

export type Settings = { breakpoints: { [string]: { Breakpoint } }, stopsOnFailure: boolean, pauses: boolean }

-- What to do at a stop. Frames count from 1, innermost first.
export type Command = {
	kind: "scopes" | "variables" | "evaluate" | "continue" | "in" | "over" | "out",
	frame: number,
	reference: number,
	text: string,
}

return nil
