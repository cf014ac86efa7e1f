import { type ErrorCode, HostledgerError } from '#contracts';

export const codeOf = (error: unknown): ErrorCode | undefined =>
  error instanceof HostledgerError ? error.code : undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Whether the broker did not answer. The last result then stays on the screen. */
export const isOutage = (error: unknown): boolean => codeOf(error) === 'Unavailable' || codeOf(error) === 'Overloaded';
