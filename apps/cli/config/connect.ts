import type { Client, ConnectOptions, Login } from '#client';
import { HostledgerError } from '#contracts/light';
import { configPath, noConfig, readConfig } from './client-config.js';
import { credentialsOf, isSavedLogin, type SavedLogin, withLoginLock, writeLogin } from './saved-login.js';

/** For a login that has neither a session nor a place to read its token from. */
export const tokenNotKept = (): HostledgerError =>
  new HostledgerError(
    'Unauthenticated',
    "this login's token came from standard input, and was not kept; run hostledger login with --token-file - again, or with --browser",
  );

/** A new ID token of the person who is signed in. Another command may have renewed the session since it was read. */
export const idTokenOf = (path: string, { loginId }: SavedLogin): Promise<string> =>
  withLoginLock(path, async (saved) => {
    if (saved?.loginId !== loginId)
      throw new HostledgerError('Unauthenticated', 'you have signed out, or signed in anew, since this command began');
    if (!saved.session) throw tokenNotKept();
    const { refresh } = await import('./issuer-session.js');
    return refresh(saved.session, (session) => writeLogin(path, { ...saved, session }));
  });

/** Keeps renewed credentials for the next command, unless the user has signed out or switched roles meanwhile. */
const keepRenewed = (path: string, began: SavedLogin, login: Login): Promise<void> =>
  withLoginLock(path, (saved) => {
    const isSame = saved?.loginId === began.loginId && JSON.stringify(saved.login) === JSON.stringify(began.login);
    if (isSame) writeLogin(path, { ...saved, ...credentialsOf(login, saved.ca) });
  });

/** Connects with the config that `--config` names, or else the usual one. */
export async function connectWith(flag: string | undefined, options: ConnectOptions): Promise<Client> {
  const path = configPath(flag) ?? noConfig();
  const config = readConfig(path);
  const { connect } = await import('#client');
  if (!isSavedLogin(config)) return connect(config, options);
  return connect(
    { ...config, identityToken: config.identityToken ?? (() => idTokenOf(path, config)) },
    // Whoever signed in is known to reach the broker over HTTP, and may not reach NATS.
    { ...options, transport: options.transport ?? 'http', onLogin: (login) => keepRenewed(path, config, login) },
  );
}
