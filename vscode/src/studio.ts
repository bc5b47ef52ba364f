import * as vscode from "vscode";
import { command, notify } from "./notices";
import type { StudioState } from "./protocol";

const OFFERED = "offeredStudioPlugin";
const INSTALL = { "Install Plugin": command("troupe.installPlugin") };

/** The status bar item for Roblox Studio, and the offer to install its plugin. */
export class StudioStatus {
  private readonly item = vscode.window.createStatusBarItem("troupe.studio", vscode.StatusBarAlignment.Right);
  private states: StudioState[] = [];

  constructor(private readonly memory: vscode.Memento) {
    this.item.name = "Troupe: Roblox Studio";
    this.item.command = "troupe.studioStatus";
  }

  /** `states` has one entry for each project that can use an open Studio. */
  update(states: StudioState[]): void {
    this.states = states;
    const best = states.find((state) => state.connected) ?? states[0];
    if (best === undefined) {
      this.item.hide();
      return;
    }
    this.item.text = best.connected
      ? "$(plug) Troupe: Studio connected"
      : "$(debug-disconnect) Troupe: Studio not connected";
    this.item.tooltip = this.details().join("\n");
    this.item.show();
    if (best.needsPlugin && !this.memory.get(OFFERED)) {
      void this.memory.update(OFFERED, true);
      notify("information", "With Troupe's plugin, tests run in the Roblox Studio that you have open.", INSTALL);
    }
  }

  explain(): void {
    const text = this.details().join(" ") || "No project in this window uses an open Roblox Studio.";
    notify("information", text, this.states.some((state) => state.needsPlugin) ? INSTALL : {});
  }

  dispose(): void {
    this.item.dispose();
  }

  private details(): string[] {
    return [...new Set(this.states.flatMap((state) => state.details))];
  }
}
