import { join } from 'node:path';
import { become, installAndBuild, root } from './checkout.js';

await installAndBuild();

// Only the benchmark's own files are compiled as they load; the product runs from the build, as shipped.
const { register } = await import('tsx/esm/api');
register();
const [name, ...args] = process.argv.slice(2);
await become(join(root, 'test', 'bench', `${name}.ts`), args);
