// A process of its own that leads the program's process group. Were the provisioner to keep the time itself, a
// program would outlive a provisioner that is killed or frozen, and go on wiping a host that another has taken over.
import { spawn } from 'node:child_process';

export type Ending =
  { code: number | null; signal: string | null; timedOut: boolean; stopped: boolean } | { unstarted: string };

/** A SIGTERM that has ended the program can arrive here after the news of that end. */
const SIGNAL_MS = 250;

const [program = '', startBy, timeoutMs, graceMs] = process.argv.slice(2);
const killGroup = (): void => void process.kill(0, 'SIGKILL');
let timedOut = false;
let stopped = false;

function end(ending: Ending): void {
  if (process.connected) process.send?.(ending, killGroup);
  else killGroup();
}

function stop(): void {
  process.kill(0, 'SIGTERM');
  setTimeout(killGroup, Number(graceMs));
}

// A service manager may send it to the program too.
process.on('SIGTERM', () => (stopped = true));
process.on('disconnect', stop);
if (Date.now() > Number(startBy) || !process.connected) {
  end({ unstarted: 'it took too long to start' });
} else {
  spawn(program, [], { stdio: [0, 1, 2] })
    .on('error', ({ message }) => end({ unstarted: message }))
    .on('exit', (code, signal) => setTimeout(() => end({ code, signal, timedOut, stopped }), SIGNAL_MS));
  setTimeout(() => {
    timedOut = true;
    stop();
  }, Number(timeoutMs));
}
