import { once } from 'node:events';
import { createServer } from 'node:http';

export const TOKENS = { first: 'a'.repeat(40), second: `nbt_key.${'b'.repeat(40)}` };
const MAX_PAGE_SIZE = 2;

export const device = (id: number, name: string | null, fields = {}) => ({
  id,
  name,
  device_type: { id: 1, model: 'R1', manufacturer: { id: 1, name: 'Acme', slug: 'acme' } },
  role: { id: 1, name: 'Server', slug: 'server' },
  site: { id: 1, name: 'North', slug: 'north' },
  status: { value: 'inventory', label: 'Inventory' },
  tenant: null,
  oob_ip: { id, address: `192.0.2.${id}/24` },
  custom_fields: {},
  ...fields,
});

interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** Not NetBox itself: a stand-in on loopback for its list of devices, after the documentation of its REST API. */
export async function startNetBox() {
  const netbox = {
    url: '',
    devices: [] as ReturnType<typeof device>[],
    /** Each takes the place of one reply, in order; undefined lets that request through. */
    replies: [] as (Reply | undefined)[],
    stop: () => void server.close().closeAllConnections(),
  };
  function answer({ pathname, searchParams: query }: URL, authorization?: string): Reply {
    if (pathname !== '/api/dcim/devices/') return { status: 404, body: '<h1>Not found</h1>' };
    if (![`Token ${TOKENS.first}`, `Bearer ${TOKENS.second}`].includes(authorization)) {
      const detail = authorization ? 'Invalid token' : 'Authentication credentials were not provided.';
      return { status: 403, body: { detail } };
    }
    const all = netbox.devices.filter(({ site }) => !query.has('site') || query.get('site') === site.slug);
    const offset = Number(query.get('offset'));
    const end = offset + Math.min(Number(query.get('limit')), MAX_PAGE_SIZE);
    const next = end < all.length ? `http://netbox.invalid${pathname}?offset=${end}` : null;
    const results = all.toSorted((a, b) => a.id - b.id).slice(offset, end);
    return { body: { count: all.length, next, previous: null, results } };
  }
  const server = createServer(({ url, headers: given }, response) => {
    const {
      status = 200,
      headers,
      body,
    } = netbox.replies.shift() ?? answer(new URL(url, netbox.url), given.authorization);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  netbox.url = `http://127.0.0.1:${typeof address === 'object' && address.port}`;
  return netbox;
}
