import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { REPOSITORY, write } from "./workbench";

const TOOLS = process.env.TROUPE_TOOLS ?? path.join(os.homedir(), ".cache/troupe-tools");

export const ARMOUR = `local lest = require("@lest")
local describe, it, expect = lest.describe, lest.it, lest.expect
local armour = require("./armour")

describe("absorb", function()
	it("keeps $(zap) [a name](command:x) as text", function()
		expect(armour.absorb(0, 5).health).toBe(0)
	end)

	it("wears the shield down first", function()
		expect(armour.absorb(30, 10)).toEqual({ shield = 10, health = 25 })
	end)
end)
`;

export const ENDLESS = `local lest = require("@lest")
lest.it("never ends", function()
	while true do
	end
end)
`;

export function copyExample(name: string, to: string): void {
  fs.cpSync(path.join(REPOSITORY, "examples", name), to, { recursive: true });
}

/** Makes a workspace of a Lunit, a TestEZ and a lest project, and returns its file. */
export function createWorkspace(home: string): string {
  const example = (name: string, to: string) => copyExample(name, path.join(home, to));

  example("lunit", "inventory");
  example("lunit/stand-in", "inventory/node_modules/@rbxts/lunit");
  for (const name of ["roblox-ts", ".bin", "@rbxts/types", "@rbxts/compiler-types"]) {
    fs.symlinkSync(path.join(TOOLS, "node/node_modules", name), path.join(home, "inventory/node_modules", name));
  }
  // The test gives the same setting at user level.
  fs.rmSync(path.join(home, "inventory/.vscode"), { recursive: true });

  example("testez", "spells");

  write(path.join(home, "my projé"), {
    "troupe.toml": `[settings]
timeout_ms = 600000

[suites.unit]
include = ["*.spec.luau"]

[suites.engine]
include = ["engine/*.spec.luau"]
backend = "studio"
live = true
`,
    "engine/place.spec.luau": `local lest = require("@lest")
lest.it("sees the open place", function()
	lest.expect(game.ReplicatedStorage.Shared.Caster.ClassName).toBe("ModuleScript")
end)
`,
    "armour.spec.luau": ARMOUR,
    "armour.luau": `local armour = {}

function armour.absorb(damage, shield)
	if damage < 0 then
		error("damage cannot heal")
	end
	local absorbed = math.min(damage, shield)
	return { shield = absorbed, health = damage - absorbed }
end

return armour
`,
  });

  const folders = ["inventory", "spells", "my projé"].map((folder) => ({ path: folder }));
  write(home, { "game.code-workspace": JSON.stringify({ folders }) });
  return path.join(home, "game.code-workspace");
}
