import { type ErrorCode, HostledgerError } from '#contracts';

export const codeOf = (error: unknown): ErrorCode | undefined =>
  error instanceof HostledgerError ? error.code : undefined;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The broker gave no answer, so what was read before is still the best that is known. */
export const isOutage = (error: unknown): boolean => codeOf(error) === 'Unavailable' || codeOf(error) === 'Overloaded';
