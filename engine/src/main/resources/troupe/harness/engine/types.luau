--!strict
-- What a bundle hands to its backend.

local Place = require("@troupe/engine/place")
local Types = require("@troupe/types")

export type Chunks = { [string]: (...any) -> ...any }

-- As `dev.troupe.backend.bundle.Bundle` writes it.
export type Bundle = {
	backend: string,
	outlet: "session" | "log" | "stdout" | "result",
	-- Together, these begin each line of output.
	mark: { string },
	jobs: { Types.Job },
	chunks: Chunks,
	-- For each file, what its literal requires lead to: an id, or the reason that there is none.
	links: { [string]: { [string]: string | { reason: string } } },
	place: { Place.Entry },
	-- Laid over the options of each job.
	options: Types.Globals?,
	-- How long Rojo gets to bring an open place up to date.
	syncSeconds: number?,
	-- Whether modules that the place lacks may be made.
	mayAdd: boolean?,
	-- No block starts after this long.
	startWithinSeconds: number?,
}

-- The script's argument: the plugin, for a bundle that it runs, or else a cloud task's input.
export type Owner = { write: (line: string) -> (), onCancel: (stop: () -> ()) -> (), BinaryInput: buffer? }

return nil
