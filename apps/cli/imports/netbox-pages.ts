import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { FILE_BYTES } from '#inventory';
import { decodeText } from '#text';
import { note } from '../output/progress.js';

const TIMEOUT_SECONDS = 120;
const RETRIES = 5;
const LONGEST_WAIT_SECONDS = 120;

const Page = z.object({
  count: z.int().min(0),
  next: z.string().nullable(),
  results: z.array(z.looseObject({ id: z.int().min(0), device_type: z.looseObject({}) })),
});
export type Page = z.infer<typeof Page>;

/** NetBox 4.5 added a second kind of token, with a prefix and a scheme of its own. */
const authorization = (token: string): string => `${token.startsWith('nbt_') ? 'Bearer' : 'Token'} ${token}`;

async function bodyOf({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    if ((bytes += chunk.length) > FILE_BYTES) throw new Error('a page is too large; add a smaller limit=N to the URL');
    chunks.push(chunk);
  }
  try {
    return JSON.parse(decodeText(Buffer.concat(chunks)));
  } catch {
    return undefined;
  }
}

/** `Retry-After` is a number of seconds or a date. Without it, each wait is twice the last. */
function secondsToWait({ headers }: Response, attempt: number): number {
  const given = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(given) ? Number(given) : Math.ceil((Date.parse(given) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? 2 ** attempt : Math.max(seconds, 0);
}

function refusalOf({ status, headers }: Response, body: unknown, token: string | undefined): string {
  const detail = z.object({ detail: z.string() }).safeParse(body).data?.detail ?? JSON.stringify(body);
  const said = body === undefined ? '' : ` (${(token ? detail.replaceAll(token, '…') : detail).slice(0, 300)})`;
  if (status === 401 || status === 403) {
    return token
      ? `it refused the token in NETBOX_TOKEN${said}; the token must be current, and allowed to view devices`
      : `it needs a token${said}; put one in the environment as NETBOX_TOKEN`;
  }
  if (status === 400) return `it refused the filter${said}`;
  if (status === 404) return 'it has no list of devices at this path; give the URL that ends in /api/dcim/devices/';
  if (status >= 300 && status < 400)
    return `it redirects to ${headers.get('location')?.replace(/\?.*/, '')}, and the token is sent only to the URL that you give`;
  return `it answered with the status ${status}${said}`;
}

async function send(url: URL, token: string | undefined): Promise<{ response: Response; body: unknown }> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const headers = { accept: 'application/json', ...(token && { authorization: authorization(token) }) };
  try {
    const response = await fetch(url, { headers, redirect: 'manual', signal });
    return { response, body: await bodyOf(response) };
  } catch (error) {
    if (signal.aborted) throw new Error(`it did not answer within ${TIMEOUT_SECONDS} s`, { cause: error });
    if (!(error instanceof Error && error.cause instanceof Error)) throw error;
    const { message, code = '' }: Error & { code?: string } = error.cause;
    const hint = /CERT|SIGNATURE/.test(code) ? "; name your CA's certificate in NODE_EXTRA_CA_CERTS" : '';
    throw new Error(`the connection failed: ${message || code}${hint}`, { cause: error });
  }
}

/** One page of devices. It waits out a rate limit, or a short outage behind a proxy. */
export async function fetchPage(url: URL, token: string | undefined): Promise<Page> {
  for (let attempt = 0; ; attempt++) {
    const { response, body } = await send(url, token);
    if (response.ok) {
      const page = Page.safeParse(body).data;
      if (page) return page;
      throw new Error("its answer is not a page of NetBox's devices; a proxy may be showing its login page instead");
    }
    if (![429, 502, 503, 504].includes(response.status)) throw new Error(refusalOf(response, body, token));
    const trouble = response.status === 429 ? 'limits the rate of requests' : `is unavailable (${response.status})`;
    const seconds = secondsToWait(response, attempt);
    if (seconds > LONGEST_WAIT_SECONDS) throw new Error(`it ${trouble}, and asks to wait ${seconds} s; try again then`);
    if (attempt === RETRIES) throw new Error(`it ${trouble}, also after ${RETRIES} more tries; try again later`);
    note(`NetBox ${trouble}; trying again in ${seconds} s`);
    await sleep(seconds * 1000);
  }
}
