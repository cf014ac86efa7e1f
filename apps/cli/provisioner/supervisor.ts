// A separate process that leads the program's process group and enforces its time limit. If the provisioner enforced
// it, the program could outlive a killed or frozen provisioner, and keep wiping a host that another has taken over.
import { spawn } from 'node:child_process';

export type Ending =
  { code: number | null; signal: string | null; timedOut: boolean; stopped: boolean } | { unstarted: string };

/** A SIGTERM sent to the whole group can reach this process after the program's exit event. */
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
