type LogLine = (fields: object, message: string) => void;

export interface Log {
  info: LogLine;
  warn: LogLine;
  error: LogLine;
}
