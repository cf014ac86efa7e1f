import { connect, credsAuthenticator } from 'nats';
import { onTestFinished } from 'vitest';
import type { Broker } from '#broker';
import { type ClientConfig, HostledgerError } from '#contracts';

/** A NATS client with no SDK; it closes with the test. */
export async function plainNats({ natsUrl, natsCreds, principal }: ClientConfig) {
  const connection = await connect({
    servers: natsUrl,
    authenticator: credsAuthenticator(Buffer.from(natsCreds!)),
    inboxPrefix: `_INBOX_${principal}`,
  });
  onTestFinished(() => connection.close());
  const ask = async (operation: string, body: string | Uint8Array = '{}', options = {}) =>
    (await connection.request(`hostledger.v1.${principal}.${operation}`, body, { timeout: 30_000, ...options })).json<
      Record<string, Record<string, unknown>>
    >();
  return { connection, ask };
}

export async function plainHttp({ httpUrl, token }: Partial<ClientConfig>, route: string, init: RequestInit = {}) {
  const [method, path] = route.split(' ');
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...init.headers };
  const response = await fetch(`${httpUrl}${path}`, { ...init, method, headers });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
}

/** The value of one sample, such as `hostledger_hosts{pool="default",state="Bound"}`; 0 if there is none. */
export async function metric(broker: Broker, sample: string) {
  const { text } = await plainHttp(broker, 'GET /metrics');
  const line = text.split('\n').find((one) => one.startsWith(`${sample} `));
  return Number(line?.slice(sample.length) ?? 0);
}

export const openWatches = (broker: Broker) => metric(broker, 'hostledger_requests_in_progress{kind="watches"}');

/** The refusal, or undefined if the call succeeded. */
export const refusalOf = (call: Promise<unknown>) =>
  call.then(
    () => undefined,
    (error) => (error instanceof HostledgerError ? error : Promise.reject(error)),
  );

export const codeOf = async (call: Promise<unknown>) => (await refusalOf(call))?.code ?? 'ok';

export const times = <T>(count: number, make: (index: number) => T) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
