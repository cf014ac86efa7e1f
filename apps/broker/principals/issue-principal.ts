import { randomUUID } from 'node:crypto';
import { HostledgerError, type Input } from '#contracts';
import type { Caller, Ledger } from '#ledger';
import { ownUrl } from '../settings/own-url.js';
import { principalCredentials } from '../keys/nats-credentials.js';
import type { Answer } from '../requests/request.js';
import type { Settings } from '../settings/settings.js';
import { newToken, tokenHash } from './token.js';

/** Creates a principal and its client config. The secrets are made first, so that no principal is left without any. */
export async function issuePrincipal(
  ledger: Ledger,
  settings: Settings,
  caller: Caller,
  input: Input<'principals.create'>,
): Answer<'principals.create'> {
  await ledger.read(caller, 'principals.create', () => {});
  const id = randomUUID();
  const secrets = {
    natsCreds: await principalCredentials(settings.keys, input.name, input.expiresAt),
    token: newToken(),
  };
  // A token with no principal gives no access, so it does no harm if this fails.
  const discard = (): Promise<void> => ledger.tokens.discard(id).catch(() => undefined);
  await ledger.tokens.store(id, tokenHash(secrets.token));
  const { result, position, repeated } = await ledger
    .execute(caller, 'principals.create', { ...input, id })
    .catch(async (error: unknown) => {
      // After Unavailable the principal may exist.
      if (error instanceof HostledgerError && error.code !== 'Unavailable') await discard();
      throw error;
    });
  if (repeated) await discard();
  const config = {
    principal: result.name,
    natsUrl: settings.publicNatsUrl ?? settings.natsUrl,
    httpUrl: settings.publicHttpUrl ?? (settings.httpPort ? ownUrl(settings, settings.httpPort) : undefined),
    ca: settings.publicCa,
  };
  return { result: { ...result, ...config, ...(!repeated && secrets) }, position };
}
