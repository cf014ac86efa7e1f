import parse from 'parse-duration';

export const LONGEST_DURATION_MS = 36_500 * 86_400_000;

/** The length of a duration such as `1h30m` or `2 weeks`. Unknown words are skipped, so validate the text first. */
export const durationMs = (duration: string): number => parse(duration) ?? 0;
