const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Under `npm start` one Ctrl-C arrives twice: from the terminal, and from npm. */
const DUPLICATE_SIGNAL_MS = 500;

/** Aborts on the first signal, so that the caller can shut down cleanly. A second signal ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of SIGNALS) {
    process.on(name, () => {
      if (controller.signal.aborted && performance.now() - firstAt > DUPLICATE_SIGNAL_MS) process.exit(1);
      firstAt ||= performance.now();
      controller.abort();
    });
  }
  return controller.signal;
}

export const whenAborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
