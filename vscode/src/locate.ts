import * as fs from "node:fs";
import * as path from "node:path";

/** Where to look. Nothing here knows of VS Code. */
export interface Surroundings {
  project: string;
  home: string;
  env: NodeJS.ProcessEnv;
  /** The program that came with the extension. */
  bundled: string;
}

interface ToolManager {
  manifests: string[];
  /** Holds a `troupe` that starts the pinned version, and fails in a project that pins none. */
  shims: string;
  /** Pins for every project. */
  globalManifest: string;
}

export const PROGRAM_FILE = process.platform === "win32" ? "troupe.exe" : "troupe";

/** A key that is `troupe`, or ends in it as mise's `"github:owner/troupe"` does. */
const PIN = /^[\s\uFEFF]*(?:\[?tools\.)?["']?(?:[\w.:-]+[:/])*troupe["']?\s*[=\].]/im;

/** The project's pinned Troupe, or else the one on PATH, or else the extension's own. */
export function locate({ project, home, env, bundled }: Surroundings): string {
  const managers = toolManagers(home, env);
  const manifestsOf = ({ manifests, globalManifest }: ToolManager) => [
    ...foldersAbove(project).flatMap((folder) => manifests.map((name) => path.join(folder, name))),
    globalManifest,
  ];
  const pinners = managers.filter((manager) => manifestsOf(manager).some(pinsTroupe));
  const searchPath = Object.entries(env).find(([name]) => name.toUpperCase() === "PATH")?.[1] ?? "";
  const installed = [
    ...pinners.map(({ shims }) => shims),
    ...searchPath
      .split(path.delimiter)
      .map((folder) => folder.replaceAll('"', ""))
      .filter(
        (folder) => path.isAbsolute(folder) && managers.every(({ shims }) => path.relative(shims, folder) !== ""),
      ),
    // A window that was open during `troupe self install` has the old PATH.
    path.join(home, ".troupe", "bin"),
  ].flatMap((folder) =>
    [PROGRAM_FILE, ...(process.platform === "win32" ? ["troupe.cmd"] : [])].map((name) => path.join(folder, name)),
  );
  // A pinned version that is not installed yet is reported as missing, since another could give other verdicts.
  return installed.find(isProgram) ?? (pinners[0] ? path.join(pinners[0].shims, PROGRAM_FILE) : bundled);
}

function toolManagers(home: string, env: NodeJS.ProcessEnv): ToolManager[] {
  const inHome = (name: string, variable: string, manifests: string[]): ToolManager => {
    const root = env[variable] ?? path.join(home, `.${name}`);
    return { manifests, shims: path.join(root, "bin"), globalManifest: path.join(root, `${name}.toml`) };
  };
  const data = env.XDG_DATA_HOME ?? env.LOCALAPPDATA ?? path.join(home, ".local", "share");
  return [
    inHome("rokit", "ROKIT_ROOT", ["rokit.toml", "aftman.toml", "foreman.toml"]),
    inHome("aftman", "AFTMAN_ROOT", ["aftman.toml"]),
    inHome("foreman", "FOREMAN_HOME", ["foreman.toml"]),
    {
      manifests: ["mise.toml", ".mise.toml", "mise.local.toml"],
      shims: path.join(env.MISE_DATA_DIR ?? path.join(data, "mise"), "shims"),
      globalManifest: path.join(env.XDG_CONFIG_HOME ?? path.join(home, ".config"), "mise", "config.toml"),
    },
  ];
}

function foldersAbove(folder: string): string[] {
  return [folder, ...(path.dirname(folder) === folder ? [] : foldersAbove(path.dirname(folder)))];
}

function pinsTroupe(manifest: string): boolean {
  try {
    return PIN.test(fs.readFileSync(manifest, "utf8"));
  } catch {
    return false;
  }
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
