import parse from 'parse-duration';

export const LONGEST_DURATION_MS = 36_500 * 86_400_000;

/** The length of a duration such as `1h30m` or `2 weeks`. Unknown words are skipped, so validate the text first. */
export const durationMs = (duration: string): number => parse(duration) ?? 0;

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** A positive length of time as a duration such as `3d12h`, exact to the millisecond. */
export function durationText(ms: number): string {
  let [text, rest] = ['', ms];
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text;
}
