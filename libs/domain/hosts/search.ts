import { HostledgerError } from '#contracts';
import { parseBmcAddress } from '../identity/bmc-address.js';
import { normalizeMac } from '../identity/mac.js';
import type { HostRecord } from '../model/records.js';
import type { Context } from '../model/rule.js';
import type { State } from '../model/state.js';
import { matchesTerms, parseSelector } from '../selectors/selector.js';

function unlessInvalid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof HostledgerError) return undefined;
    throw error;
  }
}

/** The live hosts behind an address: all of them, or the one system that it names. */
function hostsAt(state: State, text: string): Set<string> {
  const address = unlessInvalid(() => parseBmcAddress(text));
  if (!address) return new Set();
  const ids = [...state.hostIndexes.keys.rivals({ key: `bmc ${address.host}`, holder: '' }, '')];
  const isSystem = (id: string): boolean => {
    const { system, port } = parseBmcAddress(state.hosts.of(id).spec.bmc?.address ?? '');
    return (address.system ?? system) === system && (!/:\d+(\/|$)/.test(text) || port === address.port);
  };
  const exact = ids.filter(isSystem);
  return new Set(exact.length > 0 ? exact : ids);
}

/** What a person types into a search box: part of a name, a selector, or an address in any spelling. */
export function searchFor(state: State, search: string, { principal }: Context): (host: HostRecord) => boolean {
  const text = search.trim();
  const part = text.toLowerCase();
  const terms = /[=!<>(]/.test(text) ? unlessInvalid(() => parseSelector(text)) : undefined;
  if (terms) return ({ spec }) => matchesTerms(terms, spec.labels);
  const mac = unlessInvalid(() => normalizeMac(text));
  // A tenant could otherwise find its host's BMC by guessing.
  const behind = principal.role === 'tenant' ? new Set<string>() : hostsAt(state, text);
  return ({ id, name, spec }) =>
    name.includes(part) ||
    id === part ||
    behind.has(id) ||
    spec.hardware?.serial === text ||
    (spec.hardware?.diskSerials?.includes(text) ?? false) ||
    (mac !== undefined && (spec.bootMACAddress === mac || (spec.macAddresses?.includes(mac) ?? false)));
}
