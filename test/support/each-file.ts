// Runs before each test file. Other modules are loaded once for all of a worker's files, so their hooks belong here.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { cleanUpCommands } from '../cli/run.js';

// Where a broker that a test starts with `serve` keeps its head, in place of the user's home.
const stateHome = (process.env.XDG_STATE_HOME = mkdtempSync(join(tmpdir(), 'hostledger-state-')));
afterAll(() => rmSync(stateHome, { recursive: true, force: true, maxRetries: 5 }));

afterAll(cleanUpCommands);

// No test trusts these certificates, and reading them slows the start of every Node process.
delete process.env.NODE_EXTRA_CA_CERTS;
