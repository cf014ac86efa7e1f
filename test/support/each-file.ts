// Runs before each test file. Other modules are loaded once for all of a worker's files, so their hooks belong here.
import { afterAll } from 'vitest';
import { cleanUpCommands } from '../cli/run.js';

afterAll(cleanUpCommands);

// No test trusts these certificates, and reading them slows the start of every Node process.
delete process.env.NODE_EXTRA_CA_CERTS;
