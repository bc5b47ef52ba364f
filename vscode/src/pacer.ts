// VS Code stalls for as long as it takes to add new rows, and takes them in every 200 ms.
const ROWS_AT_ONCE = 2000;
const PAUSE_MS = 400;

interface Drawing {
  rows: number;
  draw(): void;
}

/** Spreads the drawing of many rows over time. It waits for a pause in what is added, so that files come first. */
export class Pacer {
  private readonly waiting = new Map<string, Drawing>();
  private allowance = ROWS_AT_ONCE;
  private timer: NodeJS.Timeout | undefined;

  /** Draws now if it can, and returns whether it did. It replaces any drawing that waits under `key`. */
  add(key: string, rows: number, draw: () => void): boolean {
    this.waiting.set(key, { rows, draw });
    this.pause();
    if (rows <= this.allowance) {
      this.hurry(key);
    }
    return !this.waiting.has(key);
  }

  hurry(key: string): void {
    const drawing = this.waiting.get(key);
    if (drawing) {
      this.waiting.delete(key);
      this.allowance -= drawing.rows;
      drawing.draw();
    }
  }

  finish(): void {
    this.waiting.forEach((_, key) => this.hurry(key));
  }

  forget(key: string): void {
    this.waiting.delete(key);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.proceed(), PAUSE_MS);
  }

  private proceed(): void {
    this.allowance = ROWS_AT_ONCE;
    for (const key of this.waiting.keys()) {
      this.hurry(key);
      if (this.allowance <= 0) {
        this.pause();
        return;
      }
    }
  }
}
