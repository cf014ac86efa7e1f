import { become, cli, installAndBuild } from './checkout.js';

await installAndBuild();
await become(cli, ['dev', ...process.argv.slice(2)]);
