import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import { KubeConfig, loadYaml } from '@kubernetes/client-node';
import { z } from 'zod';

const Users = z.object({
  users: z
    .array(z.object({ name: z.string(), user: z.object({ tokenFile: z.string().nullish() }).nullish() }))
    .nullish(),
});

/** The library drops a user's `tokenFile`. It is read anew with the other credentials, since tokens are replaced. */
class FileKubeConfig extends KubeConfig {
  readonly #tokenFiles = new Map<string, string>();

  constructor(file: string) {
    super();
    this.loadFromFile(file);
    for (const { name, user } of Users.parse(loadYaml(readFileSync(file, 'utf8'))).users ?? []) {
      if (user?.tokenFile) this.#tokenFiles.set(name, resolve(dirname(file), user.tokenFile));
    }
  }

  override async applyToHTTPSOptions(options: RequestOptions): Promise<void> {
    await super.applyToHTTPSOptions(options);
    const file = this.#tokenFiles.get(this.getCurrentUser()?.name ?? '');
    if (file)
      options.headers = { ...options.headers, Authorization: `Bearer ${(await readFile(file, 'utf8')).trim()}` };
  }
}

function load(file: string): KubeConfig {
  try {
    return new FileKubeConfig(file);
  } catch (error) {
    // The parser's own message could quote a token.
    throw new Error(error instanceof Error && 'code' in error ? error.message : `${file} is not a kubeconfig`);
  }
}

/** The file, set to `context` or else to its current one. */
export function readKubeconfig(file: string, context?: string): KubeConfig {
  const config = load(file);
  if (context !== undefined) config.setCurrentContext(context);
  if (!config.getCurrentCluster()?.server.startsWith('https://')) {
    throw new Error(`${file} has no ${context ?? 'current'} context with an https server`);
  }
  return config;
}

/** The service account of the pod that this process runs in. */
export function podKubeconfig(): KubeConfig {
  const config = new KubeConfig();
  config.loadFromCluster();
  return config;
}
