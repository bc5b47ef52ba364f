--!strict
-- The contracts inside a pooled process. `dev.troupe.backend.lune` is the other side.

local Types = require("@troupe/types")

export type Chunk = () -> ...any

-- What the pool needs of a command-line runtime.
export type Runtime = {
	name: string,
	-- Writes a line to standard output at once, without yielding.
	write: (line: string) -> (),
	-- Java's next message, or nil if Java has gone. `rest` gives up the processor for a moment.
	read: (rest: () -> ()) -> any,
	-- The same without yielding, if the runtime can do that.
	readNow: ((rest: () -> ()) -> any)?,
	-- Precedes a question or a use of files, if the runtime limits those. It may yield or raise.
	beforeRead: (() -> ())?,
	compile: (source: string) -> any,
	-- Without `globals` the chunk has the process's own, and with them Luau's fast paths.
	load: (bytecode: any, name: string, globals: Types.Globals?, native: boolean?) -> Chunk,
	-- The globals that the runtime starts with.
	standard: Types.Globals,
	-- A copy of the globals that have been assigned, if the runtime's modules share them.
	assigned: (() -> Types.Globals)?,
	library: (id: string) -> any,
}

-- A module's source, each byte as the character with its number, and what Java knows about it.
export type File = {
	text: string,
	writes: boolean,
	-- Whether it can change a function's globals, or run code that no one has read.
	reflects: boolean,
	loops: boolean,
	-- The names of the globals that it uses, with spaces between.
	globals: string,
}

-- What Java sends with a job or an answer, so that most requires need no question.
export type Briefing = {
	-- Whether what was said before is out of date, apart from the files themselves.
	reset: boolean,
	-- For each module that is now up to date, where its literal requires lead.
	links: { [string]: { [string]: string } },
	-- Those of them that the process lacks, or has in another version.
	files: { [string]: File },
}

-- Java's first message. The server adds `fetch`, for the harness's modules that it left out.
export type Greeting = { mark: string, timerSlackSeconds: number, fetch: (name: string) -> string }

-- What comes with a job, including replies to the questions that the block is likely to ask.
export type Opening = { briefing: Briefing, foreseen: { { question: { any }, reply: any } } }

-- One block. `native` is whether native code is allowed.
export type Order = { job: Types.Job, opening: Opening, optimise: boolean, native: boolean, expectedSeconds: number }

-- What the libraries of a process may ask of the block that is running.
export type Hooks = {
	emit: (kind: string, ...any) -> (),
	-- The block did something that is not accounted for, and that the next one could see.
	taint: () -> (),
	isTainted: () -> boolean,
	startsProgram: (sharesOutput: boolean) -> (),
	-- The block may have changed a file.
	wrote: () -> (),
}

return nil
