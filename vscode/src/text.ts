// Users' text stays text in the places where VS Code would give it a meaning.

/** In a label, `$(name)` would be drawn as an icon. */
export function asLabel(text: string): string {
  return text.replace(/\$\([\w-]+(?:~\w+)?\)/g, "\\$&");
}

/** In a notification, `[text](command:name)` would be a link that runs a command. */
export function asNotice(text: string): string {
  return text.replaceAll("](", "] (");
}

/** A run's output is a terminal. */
export function asTerminal(text: string): string {
  return text.replace(/\r?\n/g, "\r\n");
}
