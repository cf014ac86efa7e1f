import { plain } from './text.js';

/** Prints a message on standard error, where it does not disturb a script. */
export function note(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

const LOG_EVERY_MS = 2000;

/** A count that keeps changing: one line that is rewritten on a terminal, and a line now and then in a log. */
export class Progress {
  private shownAt = performance.now();

  update(text: string): void {
    if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1b[K${plain(text).slice(0, (process.stderr.columns || 80) - 1)}`);
    } else if (performance.now() - this.shownAt >= LOG_EVERY_MS) {
      this.shownAt = performance.now();
      note(text);
    }
  }

  /** Call it before anything else is printed. */
  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
