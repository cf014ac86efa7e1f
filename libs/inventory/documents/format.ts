import type { Fields, Findings, RawEntry } from '../findings.js';
import { isFields, readOrReport, textOf } from '../values/fields.js';
import { isFlag, readFlag, unknownStatusIn } from '../values/text.js';
import type { Part } from './part.js';

/** What a Kubernetes object says that it is, or else the list that it is in. Both are empty for other documents. */
export interface ObjectType {
  apiVersion: string;
  kind: string;
}

/** One document that is being read. */
export interface Reading extends ObjectType {
  file: string;
  findings: Findings;
  /** Adds the entry of the host that a part describes, for the format to fill. */
  addHost(part: Part): RawEntry;
}

/** Maps one kind of document to entries. */
export interface Format {
  recognizes(object: Fields, type: ObjectType): boolean;
  read(document: Part, reading: Reading): void;
  /** Joins related objects, once every file has been read. */
  join?(): void;
}

/** Reads a value if there is one. A bad one becomes a problem of the host, so that the rest is still checked. */
export const valueOf = <T>(raw: RawEntry, part: Part, read: (text: string) => T): T | undefined =>
  readOrReport(raw, part.path, part.take(), read);

export const flagOf = (raw: RawEntry, part: Part): boolean | undefined => valueOf(raw, part, readFlag);

/** The same where no host is at hand to be refused. Any other value stays unused. */
export const knownFlagOf = (part: Part): boolean | undefined =>
  isFlag(textOf(part.peek()) ?? '') ? readFlag(part.text() ?? '') : undefined;

/** A machine's state. Placeholders such as "unknown" are kept, because they do not mean that it is free. */
export const stateOf = (raw: RawEntry, part: Part): string | undefined =>
  valueOf(raw, part, String) ?? unknownStatusIn(part.verbatim() ?? '');

/** A part of a host that must be a mapping, if it is there at all. */
export function mappingOf(raw: RawEntry, part: Part): Part {
  if (part.isSet && !isFields(part.peek())) (raw.problems ??= []).push(`${part.path}: must be a mapping of fields`);
  return part;
}

/** A part of a host that must be a list, if it is there at all. */
export function itemsOf(raw: RawEntry, part: Part): Part[] {
  if (part.isSet && !Array.isArray(part.peek())) (raw.problems ??= []).push(`${part.path}: must be a list`);
  return part.items();
}

/** Labels or annotations, whose values YAML may have taken for numbers. */
export function textsOf(part: Part, keeps: (key: string) => boolean = () => true): unknown {
  if (!isFields(part.peek())) return part.take();
  const kept = part.fields().filter(([key]) => keeps(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, value.verbatim() ?? value.take() ?? '']));
}

/** For formats in which a host needs no name. */
export function nameAfterMac(raw: RawEntry, findings: Findings): void {
  const { name, bootMACAddress: mac } = raw.host;
  if (name !== undefined || typeof mac !== 'string') return;
  raw.host.name = `host-${mac.replace(/\W/g, '').toLowerCase()}`;
  findings.noteHost(raw, 'the file gives no name, so the boot MAC names the host');
}
