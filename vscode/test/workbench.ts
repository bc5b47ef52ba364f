import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

export const REPOSITORY = path.resolve(__dirname, "../..");

/** The distribution under test, unless TROUPE_BIN names another folder with a `troupe` in it. */
const BIN = process.env.TROUPE_BIN ?? path.join(REPOSITORY, "target/troupe/bin");
const PATIENCE_MS = Number(process.env.TROUPE_PATIENCE_MS ?? 60_000);
const FILTER_DELAY_MS = 500;

const ICONS = {
  "Not yet run": "testing-unset-icon",
  Running: "loading",
  Passed: "testing-passed-icon",
  Skipped: "testing-skipped-icon",
  Failed: "testing-failed-icon",
  Errored: "testing-error-icon",
};

interface Placed {
  offsetTop: number;
  offsetHeight: number;
}

const QUIET = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "editor.autoClosingBrackets": "never",
  "editor.minimap.enabled": false,
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  "js/ts.validate.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "security.workspace.trust.startupPrompt": "never",
  "testing.automaticallyOpenTestResults": "neverOpen",
};

export function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

function onPath(program: string): string {
  const found = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(fs.existsSync);
  if (found === undefined) {
    throw new Error(`${program} is not on PATH; scripts/test installs it`);
  }
  return found;
}

/** code-server with the packaged extension, in a browser that can reach nothing but loopback. */
export class Workbench {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "troupe-editor-")));
  private readonly program = fs.realpathSync(onPath("code-server"));
  private readonly env = {
    ...process.env,
    CI: "",
    // code-server needs the Node.js that is installed beside it.
    PATH: [path.join(this.home, "bin"), path.dirname(this.program), process.env.PATH].join(path.delimiter),
    // Otherwise a login shell would set PATH afresh.
    VSCODE_CLI: "1",
    EXTENSIONS_GALLERY: "{}",
    TROUPE_CACHE_DIR: path.join(this.home, "cache"),
    TROUPE_STUDIO_PLUGINS: path.join(this.home, "plugins"),
    XDG_CONFIG_HOME: this.home,
    XDG_DATA_HOME: this.home,
  };
  private server: ChildProcess | undefined;
  private studio: ChildProcess | undefined;
  private browser: Browser | undefined;
  page!: Page;

  async open(workspaceFile: string, userSettings: object): Promise<void> {
    write(this.home, { "code-server/User/settings.json": JSON.stringify({ ...QUIET, ...userSettings }) });
    fs.symlinkSync(BIN, path.join(this.home, "bin"));
    const extensions = ["--extensions-dir", path.join(this.home, "extensions")];
    // code-server's wrapper splits its arguments at spaces, which the path of the clone may have.
    const vsix = path.join(this.home, "troupe.vsix");
    fs.copyFileSync(path.join(REPOSITORY, "target/troupe.vsix"), vsix);
    await promisify(execFile)(this.program, [...extensions, "--install-extension", vsix], { env: this.env });

    const serve = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check".split(" ");
    const server = spawn(this.program, [...extensions, ...serve], {
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    const address = await new Promise<string>((resolve, reject) => {
      server.on("exit", () => reject(new Error("code-server ended")));
      server.stdout.on("data", (data: Buffer) => {
        const [found] = /http:\/\/127\.0\.0\.1:\d+/.exec(data.toString()) ?? [];
        if (found) {
          resolve(found);
        }
      });
    });
    this.browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 860 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}/?workspace=${encodeURIComponent(workspaceFile)}`);
  }

  async close(): Promise<void> {
    this.closeStudio();
    await this.browser?.close();
    if (this.server?.pid !== undefined && (this.server.exitCode ?? this.server.signalCode) === null) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    await this.troupe(this.home, "daemon", "stop");
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs Troupe as a terminal would, and resolves to what it printed whatever its exit code. */
  troupe(folder: string, ...args: string[]): Promise<string> {
    return this.troupeWith({}, folder, args);
  }

  /** Runs a Troupe that the daemon takes for another build. */
  upgradedTroupe(folder: string, ...args: string[]): Promise<string> {
    return this.troupeWith({ _JAVA_OPTIONS: "-Dtroupe.build=upgraded" }, folder, args);
  }

  /** Opens a stand-in Studio on the place of one project. Its plugin prefers `project`, and can reach only `port`. */
  async openStudio(placeOf: string, project: string, port: string): Promise<void> {
    await promisify(execFile)("rojo", ["build", placeOf, "--output", "place.rbxl"], { cwd: this.home });
    write(this.home, { "plugin.json": JSON.stringify({ project }) });
    const standIn = path.join(REPOSITORY, "studio-plugin/stand-in/open.luau");
    const args = ["run", standIn, "place.rbxl", "plugins/Troupe.rbxmx", "plugin.json", port];
    this.studio = spawn("lune", args, { cwd: this.home, stdio: ["pipe", "ignore", "inherit"] });
  }

  closeStudio(): void {
    this.studio?.kill("SIGKILL");
  }

  /** Picks an entry of the Command Palette or, without the leading ">", a file. */
  async pick(text: string, label = text.replace(/^>/, "")): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(text);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  async goToLine(line: number): Promise<void> {
    await this.pick(`:${line}`, `line ${line}`);
    await this.page.getByText(`Ln ${line},`).waitFor();
  }

  /** Changes the open file as a user would, and leaves it unsaved. */
  async retype(line: number, text: string): Promise<void> {
    await this.goToLine(line);
    await this.page.keyboard.press("Shift+End");
    await this.page.keyboard.insertText(text);
  }

  /** The test buttons in the gutter of the open file, by line. */
  async gutterButtons(): Promise<Map<number, Locator>> {
    const buttons = new Map<number, Locator>();
    const all = this.page.locator(".testing-run-glyph");
    const tops = await all.evaluateAll((glyphs) =>
      glyphs.map((glyph) => glyph as unknown as Placed).map((it) => it.offsetTop / it.offsetHeight),
    );
    tops.forEach((top, index) => buttons.set(Math.round(top) + 1, all.nth(index)));
    return buttons;
  }

  async daemonPid(): Promise<number> {
    const [, pid] = /pid: +(\d+)/.exec(await this.troupe(this.home, "daemon", "status")) ?? [];
    assert.ok(pid);
    return Number(pid);
  }

  /** A row of the Testing view, by how its text starts and, if given, by its state. */
  row(label: string, state?: keyof typeof ICONS): Locator {
    const rows = `.test-explorer .monaco-list-rows > .monaco-list-row${state ? `:has(.computed-state.codicon-${ICONS[state]})` : ""}`;
    return this.page.locator(rows, { hasText: new RegExp("^\\s*" + label.replace(/[^\w ]/g, "\\$&")) }).first();
  }

  async expand(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const parent = this.row(label).and(this.page.locator("[aria-expanded]"));
      if ((await parent.getAttribute("aria-expanded")) === "false") {
        await parent.locator(".monaco-tl-twistie").click();
      }
    }
  }

  /** Opens everything in one project, and closes the others. */
  async only(project: string): Promise<void> {
    await this.page.getByRole("tree", { name: "Test Explorer" }).focus();
    await this.page.keyboard.press("Control+ArrowLeft");
    await this.row(project)
      .locator(".monaco-tl-twistie.collapsed")
      .click({ modifiers: ["Alt"] });
  }

  /** Replaces the text of the filter box, and gives the view the time that it waits before it filters. */
  async filter(text: string): Promise<void> {
    await this.page.locator(".testing-filter-wrapper").click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(text);
    await sleep(FILTER_DELAY_MS);
  }

  /** Waits until the latest run has ended with this many passed of this many. */
  async summary(counts: string): Promise<void> {
    await this.page.locator(".result-summary:not(:has(.codicon-loading))").getByText(counts, { exact: true }).waitFor();
  }

  /** Clicks one of the buttons that a row shows under the pointer. */
  async act(label: string, button: string): Promise<void> {
    await this.row(label).hover();
    await this.row(label)
      .getByRole("button", { name: button })
      .or(this.row(label).getByRole("checkbox", { name: button }))
      .first()
      .click();
  }

  /** Picks an entry of a row's context menu. */
  async choose(label: string, entry: string): Promise<void> {
    await this.row(label).click({ button: "right" });
    const item = this.page.getByRole("menuitem", { name: entry });
    await item.hover();
    await this.page.keyboard.press("Enter");
  }

  async trust(): Promise<void> {
    await this.notice("not trusted").getByRole("button", { name: "Manage Workspace Trust" }).click();
    await this.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await this.page.getByText("You trust this workspace").waitFor();
    await this.page.getByRole("button", { name: /^Close Modal/ }).click();
  }

  async until(isDone: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await isDone())) {
      assert.ok(Date.now() < deadline, `gave up waiting for ${isDone.toString()}`);
      await sleep(100);
    }
  }

  notice(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: path.join(REPOSITORY, "target/screenshots", `${name}.png`) });
  }

  private troupeWith(variables: NodeJS.ProcessEnv, folder: string, args: string[]): Promise<string> {
    const options = { cwd: folder, env: { ...this.env, ...variables } };
    return new Promise((resolve) =>
      execFile(path.join(BIN, "troupe"), args, options, (_, out, errors) => resolve(out + errors)),
    );
  }
}
