import type { Loss } from "./connection";
import { type Actions, command, SHOW_OUTPUT } from "./notices";

/** What to tell the user of a session that was lost, and what to offer. */
export function explain({ cause, detail }: Loss, restart: () => void): { text: string; actions: Actions } {
  const choosePath = { "Set Path": command("workbench.action.openSettings", "troupe.path"), Restart: restart };
  const chooseProjects = { "Set Projects": command("workbench.action.openSettings", "troupe.projects") };
  const notices: Record<Loss["cause"], [string, Actions]> = {
    missing: [
      "Troupe was not found. If the project pins it, run `rokit install` or the like; or set troupe.path.",
      choosePath,
    ],
    misplaced: ["A project's folder does not exist.", chooseProjects],
    incompatible: ["Troupe did not start, or is not the release that this extension needs.", choosePath],
    stopped: ["Troupe's daemon stopped.", { Restart: restart, ...SHOW_OUTPUT }],
  };
  const [headline, actions] = notices[cause];
  return { text: `${headline} (${detail})`, actions };
}
