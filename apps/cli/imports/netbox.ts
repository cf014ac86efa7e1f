import type { Client } from '#client';
import { type ImportOutcome, limits } from '#contracts';
import type { DeviceList, FetchedDevices } from '#inventory';
import { UsageError } from '../errors.js';
import { fetchPage } from './netbox-pages.js';

const PAGE_SIZE = '250';
/** These say how a list is shown, and not which devices are in it. */
const PRESENTATION = 'limit offset start ordering brief fields omit exclude format page per_page sort'.split(' ');

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input);

function tokenOf({ NETBOX_TOKEN }: NodeJS.ProcessEnv): string | undefined {
  const token = NETBOX_TOKEN?.trim().replace(/^(Token|Bearer) +/i, '');
  // The error of a bad header would quote it.
  if (token && !/^[!-~]+$/.test(token)) throw new UsageError('NETBOX_TOKEN has spaces or characters that no token has');
  return token || undefined;
}

/** The devices that one URL of a NetBox lists. */
export class NetBox {
  readonly list: Required<DeviceList>;
  readonly warnings: string[] = [];
  readonly #pageSize: string;
  readonly #token = tokenOf(process.env);
  readonly #seen = new Set<string>();

  /** Takes the URL of the API's list, of the same list in a browser, or of NetBox itself. */
  constructor(given: string) {
    if (!URL.canParse(given)) throw new UsageError("NetBox's URL is not valid");
    const { origin, pathname, searchParams, username, password, protocol, hostname } = new URL(given);
    if (username || password || searchParams.has('token'))
      throw new UsageError('the URL has credentials in it; put the token in the environment as NETBOX_TOKEN');
    const base = pathname.replace(/(\/api)?(\/dcim\/devices)?\/?$/, '');
    this.#pageSize = searchParams.get('limit') ?? PAGE_SIZE;
    for (const key of PRESENTATION) searchParams.delete(key);
    searchParams.sort();
    this.list = { url: `${origin}${base}/api/dcim/devices/`, filter: searchParams.toString() };
    if (!this.list.filter)
      this.warnings.push('the URL has no filter, such as ?role=server, so switches are imported too');
    if (this.#token && protocol === 'http:' && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname))
      this.warnings.push(`the token went to ${hostname} unencrypted; use https`);
  }

  async *pages(onProgress: (text: string) => void): AsyncGenerator<FetchedDevices> {
    try {
      yield* this.#pages(onProgress);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      throw new Error(`cannot read NetBox at ${this.list.url}: ${error.message}. Nothing was imported`, {
        cause: error,
      });
    }
  }

  /** The hosts that came from this list, and are no longer in it. Those of another filter are that filter's to report. */
  async departed(client: Client, outcomes: ImportOutcome[]): Promise<string[]> {
    const { url, filter } = this.list;
    const relinked = outcomes.filter(({ changes }) => changes?.some(({ field }) => field === 'source.id'));
    const staying = new Set(relinked.map(({ name }) => name));
    const names: string[] = [];
    for await (const { name, source } of client.all('hosts.list', { source: url, limit: limits.pageItems })) {
      const isOurs = source && (filter === '' || source.filter === filter);
      if (isOurs && !this.#seen.has(source.id) && !staying.has(name)) names.push(name);
    }
    return names;
  }

  /** Asks by offset and not by each page's `next`, which behind a proxy often names another host than the token is for. */
  async *#pages(onProgress: (text: string) => void): AsyncGenerator<FetchedDevices> {
    const url = new URL(`${this.list.url}?${this.list.filter}`);
    const settings = { ordering: 'id', exclude: 'config_context', limit: this.#pageSize };
    for (const [key, value] of Object.entries(settings)) url.searchParams.set(key, value);
    let total: number | undefined;
    while (this.#seen.size !== total) {
      const offset = this.#seen.size;
      url.searchParams.set('offset', String(offset));
      const { count, results } = await fetchPage(url, this.#token);
      total ??= count;
      if (total === 0) throw new Error('no device matches the filter, or the token may view none');
      if (total > limits.importHosts)
        throw new Error(`${total} devices match, and one import takes ${limits.importHosts}; narrow the filter`);
      for (const { id } of results) this.#seen.add(String(id));
      // A page that has slipped would hide a device, which would then be listed as gone.
      if (count !== total || this.#seen.size !== offset + results.length || this.#seen.size > total)
        throw new Error('its list changed while it was being read; run the import again');
      if (results.length === 0) throw new Error(`it sent an empty page after ${offset} of ${total} devices`);
      onProgress(`Reading NetBox: ${this.#seen.size} of ${total} devices`);
      yield { name: this.list.url, list: this.list, devices: results };
    }
  }
}
