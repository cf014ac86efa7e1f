import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { type Client, connect, HostledgerError, type Login } from '#client';
import type { IdentityTokenAt, LoginChoice, LoginPick, PublicIssuer } from '#contracts';
import type { SharedFlags } from '../command/define.js';
import { idTokenOf, tokenNotKept } from '../config/connect.js';
import { credentialsOf, readLogin, type SavedLogin, withLoginLock, writeLogin } from '../config/saved-login.js';
import { UsageError } from '../errors.js';
import { readSecret, readText } from '../input/files.js';
import { note } from '../output/progress.js';
import { choose, flagFor, roleText } from './choose.js';
import { endSession } from './end-session.js';
import { type FlowFlags, signInAt } from './flows.js';

export interface LoginFlags extends LoginPick, FlowFlags {
  issuer?: string;
  tokenFile?: string;
  tokenEnv?: string;
  caFile?: string;
}

interface Broker {
  httpUrl: string;
  ca?: string;
}

/** Signs in once, and gives the broker's answer. */
async function exchange(
  broker: Broker,
  identityToken: IdentityTokenAt | (() => string),
  pick: LoginPick,
  timeoutMs: number | undefined,
): Promise<Login> {
  let login: Login | undefined;
  try {
    const onLogin = (given: Login): void => void (login = given);
    await (await connect({ ...broker, identityToken, login: pick }, { timeoutMs, onLogin })).close();
    return login!;
  } catch (error) {
    if (!(error instanceof HostledgerError && error.code === 'Invalid' && error.details.choices)) throw error;
    const choices = error.details.choices as LoginChoice[];
    const chosen = await choose<LoginChoice>('Which role do you want?', choices, { text: roleText, flag: flagFor });
    const { role, tenant, cluster, pools, binding } = chosen;
    return exchange(broker, identityToken, { role, tenant, cluster, binding: pools && binding }, timeoutMs);
  }
}

async function pickIssuer(client: Client, name: string | undefined): Promise<PublicIssuer> {
  const { items } = await client.logins.issuers().finally(() => client.close());
  const [only, ...others] = items.filter((issuer) => (name ?? issuer.name) === issuer.name);
  if (items.length === 0) {
    throw new Error(
      'this broker has no issuer that people can sign in with; an admin adds one with: hostledger issuer apply',
    );
  }
  if (!only) throw new Error(`there is no issuer ${name}; there are: ${items.map((one) => one.name).join(', ')}`);
  if (others.length === 0) return only;
  return choose('Where is your account?', items, { text: (one) => one.name, flag: (one) => `--issuer ${one.name}` });
}

function tokenAt({ tokenFile, tokenEnv }: LoginFlags): IdentityTokenAt | undefined {
  if (tokenFile !== undefined) return { file: resolve(tokenFile) };
  return tokenEnv === undefined ? undefined : { env: tokenEnv };
}

/** An ID token without a new visit to the issuer's pages, if the saved login can still get one. */
const refreshed = (path: string, saved: SavedLogin): Promise<string | undefined> =>
  idTokenOf(path, saved).catch((error: unknown) => {
    if (error instanceof HostledgerError && error.code === 'Unauthenticated') return undefined;
    throw error;
  });

/** With a URL, signs in anew. Without one, stays with the saved broker, and switches roles if a flag names one. */
export async function signIn(
  path: string,
  url: string | undefined,
  flags: LoginFlags,
  { requestTimeout: timeoutMs }: SharedFlags,
): Promise<Login> {
  const saved = readLogin(path);
  const httpUrl = url ?? saved?.httpUrl;
  if (httpUrl === undefined) throw new UsageError("give the broker's URL: hostledger login https://HOST");
  const knownCa = saved?.httpUrl === httpUrl ? saved.ca : undefined;
  const broker = { httpUrl, ca: flags.caFile === undefined ? knownCa : readText(flags.caFile, '--ca-file') };
  const asked = { role: flags.role, tenant: flags.tenant, cluster: flags.cluster, binding: flags.binding };
  const isPicked = Object.values(asked).some((value) => value !== undefined);
  const before = url === undefined && flags.issuer === undefined ? saved : undefined;

  const keep = async (login: Login, rest: (now: SavedLogin | undefined) => Partial<SavedLogin>): Promise<Login> => {
    const fields = { loginId: randomUUID(), ...broker, ...credentialsOf(login, broker.ca) };
    const left = await withLoginLock(path, (now) => {
      const next = { ...fields, ...rest(now) };
      writeLogin(path, next);
      return now?.session?.issuer.url === next.session?.issuer.url ? undefined : now?.session;
    });
    if (left) await endSession(left);
    return login;
  };

  if (flags.tokenFile === '-') {
    const token = await readSecret('-');
    return keep(await exchange(broker, () => token, asked, timeoutMs), () => ({}));
  }

  const isForPerson = flags.browser ?? flags.device ?? flags.redirectUrl;
  const identityToken = tokenAt(flags) ?? (isForPerson ? undefined : before?.identityToken);
  if (identityToken) {
    const pick = isPicked || tokenAt(flags) ? asked : (before?.login ?? asked);
    return keep(await exchange(broker, identityToken, pick, timeoutMs), () => ({ identityToken }));
  }

  if (before && !before.session && !before.identityToken && !isForPerson) throw tokenNotKept();
  const idToken = before && isPicked ? await refreshed(path, before) : undefined;
  if (before && idToken) {
    return keep(await exchange(broker, () => idToken, asked, timeoutMs), (now) => {
      if (now?.loginId !== before.loginId) throw new Error('you have signed out, or signed in anew, meanwhile');
      return { loginId: now.loginId, session: now.session };
    });
  }

  const issuer = await pickIssuer(await connect(broker, { timeoutMs }), flags.issuer ?? before?.session?.issuer.name);
  // Two sign-ins in one browser can share a grant, so revoking the old token afterwards would end the new login too.
  const session = await signInAt(issuer, flags, () =>
    withLoginLock(path, async (now) => {
      if (now?.session?.issuer.url === issuer.url) await endSession(now.session);
    }),
  );
  const exchangeAs = (pick: LoginPick): Promise<Login> => exchange(broker, () => session.idToken, pick, timeoutMs);
  if (isPicked || !before) return keep(await exchangeAs(asked), () => ({ session }));
  const login = await exchangeAs(before.login).catch((error: unknown) => {
    if (!(error instanceof HostledgerError && error.details.choices)) throw error;
    note('You no longer have the role that you had.');
    return exchangeAs(asked);
  });
  return keep(login, () => ({ session }));
}
