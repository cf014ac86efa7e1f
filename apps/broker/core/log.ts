import { Inject } from '@nestjs/common';
import { type DestinationStream, type Logger, pino } from 'pino';

export type Log = Logger;

export const LOG = Symbol('log');
export const InjectLog = (): ParameterDecorator => Inject(LOG);

/** An error's other fields can hold rows, statements or connection settings. */
const showError = (error: unknown): object =>
  error instanceof Error
    ? { type: error.name, message: error.message, stack: error.stack }
    : { message: String(error) };

/** One JSON object to a line, on standard output unless a stream is given. */
export const createLog = (level: string, stream?: DestinationStream): Log =>
  pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: showError },
    },
    stream,
  );
