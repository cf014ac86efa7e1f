import { type Command, Option } from 'commander';
import { durationText } from '#contracts/light';
import { UsageError } from '../errors.js';
import { futureTime, parseTime } from '../input/times.js';

export interface WindowFlags {
  start?: string;
  until?: string;
}

/** Keeps the text, so that `windowOf` can count both ends from one moment. */
function timeText(text: string): string {
  futureTime(text);
  return text;
}

export const withWindowFlags = (command: Command): Command =>
  command
    .option('--start <time>', 'Book the hosts from this time; UTC unless it has an offset', timeText)
    .addOption(new Option('--until <time>', 'The end of the booking').argParser(timeText).conflicts('lease'));

export function windowOf({ start, until }: WindowFlags): { startAt?: string; until?: string } {
  const now = Date.now();
  return { startAt: start && parseTime(start, 'future', now), until: until && parseTime(until, 'future', now) };
}

/** The lease of a booking with this start and this end. */
export function leaseUntil(startAt: unknown, until: string): string {
  if (typeof startAt !== 'string')
    throw new UsageError('--until goes with --start, which may be "now"; a claim that queues takes --lease');
  const length = Date.parse(until) - Date.parse(startAt);
  if (!(length > 0)) throw new UsageError(`--until must be after the start, ${startAt}`);
  return durationText(length);
}
