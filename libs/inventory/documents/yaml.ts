import * as yaml from 'js-yaml';
import { JSON_COMMENT, lineOfJsonComment } from '#text';
import { FILE_BYTES, UnreadableError } from '../findings.js';

const DEPTH = 64;
/** The most lines, commas and brackets in one document. It bounds memory, since a document is built whole. */
const MOST_TOKENS = 6_000_000;
/** Deep enough for the nodes of a SiteConfig's clusters. */
const DEEPEST_HOST = 6;

export interface Document {
  value: unknown;
  /** Where a mapping starts, or else the one that it is within. */
  lineOf(part: unknown, within?: unknown): number;
}

/** Keeps digits as text if a number would change them: a MAC such as 001122334455, a serial, a label 1.10. */
const exactNumber = (name: string): yaml.ScalarTagDefinition =>
  yaml.defineScalarTag(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    implicitFirstChars: [...'-0123456789'],
    resolve: (source, isExplicit) =>
      String(Number(source)) === source.replace('.e-', 'e-') ? Number(source) : isExplicit ? source : yaml.NOT_RESOLVED,
    identify: () => false,
  });

/** The offsets of the mappings of the document that is being built, last first. */
let building = { starts: [] as number[], offsets: new Map<unknown, number>() };

const schema = yaml.FAILSAFE_SCHEMA.withTags(
  yaml.nullCoreTag,
  yaml.boolCoreTag,
  yaml.mergeTag,
  exactNumber('int'),
  exactNumber('float'),
  // Ansible Vault's ciphertext, which Bifrost inventories have in place of passwords.
  yaml.defineScalarTag('!vault', { resolve: (source) => source, identify: () => false }),
  {
    ...yaml.mapTag,
    create() {
      const [mapping, start = -1] = [{}, building.starts.pop()];
      if (start >= 0) building.offsets.set(mapping, start);
      return mapping;
    },
  },
);

/** Refuses aliases that would multiply a document, before anything is built. */
function checkAliases(events: yaml.Event[], source: string, line: number): void {
  const most = Math.min(FILE_BYTES, 100_000 + 100 * source.length);
  const sizes = new Map<string, number>();
  const open: { anchor: string; from: number }[] = [];
  let size = 0;
  for (const event of events) {
    const anchor =
      'anchorStart' in event && event.anchorStart >= 0 ? source.slice(event.anchorStart, event.anchorEnd) : '';
    if (event.type === yaml.EVENT_ID.ALIAS) {
      size += sizes.get(anchor) ?? 0;
      if (size > most) throw new UnreadableError('its YAML aliases expand too far, or refer to themselves', line);
    } else if (event.type === yaml.EVENT_ID.SCALAR) {
      const length = 1 + event.valueEnd - event.valueStart;
      sizes.set(anchor, length);
      size += length;
    } else if (event.type === yaml.EVENT_ID.POP) {
      const closed = open.pop()!;
      sizes.set(closed.anchor, size - closed.from);
    } else {
      sizes.set(anchor, Infinity);
      open.push({ anchor, from: size++ });
    }
  }
}

function mappingStarts(events: yaml.Event[]): number[] {
  const starts: number[] = [];
  const open: yaml.Event[] = [];
  events.forEach((event, index) => {
    if (event.type === yaml.EVENT_ID.MAPPING) {
      // A mapping under a key starts at that key, which in some formats is the host's name.
      const key = open.at(-1)?.type === yaml.EVENT_ID.MAPPING ? events[index - 1] : undefined;
      starts.push(open.length > DEEPEST_HOST ? -1 : key?.type === yaml.EVENT_ID.SCALAR ? key.valueStart : event.start);
    }
    if (event.type === yaml.EVENT_ID.POP) open.pop();
    else if (event.type !== yaml.EVENT_ID.SCALAR && event.type !== yaml.EVENT_ID.ALIAS) open.push(event);
  });
  return starts.reverse();
}

export function linesIn(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) lines++;
  return lines;
}

/** Text that was copied from a web page or a chat may come with Markdown's fence. */
export function checkNotFenced(text: string): void {
  const fence = /^\s*(```|~~~)/.exec(text)?.[0];
  if (!fence) return;
  const line = 1 + linesIn(fence, 0, fence.length);
  throw new UnreadableError(
    `line ${line} is not YAML, but Markdown's code fence; remove it, and the closing one`,
    line,
  );
}

/** YAML takes a comment in JSON for part of the next key or of the last value, and often finds no mistake. */
function checkNoJsonComment(source: string, firstLine: number): void {
  const line = lineOfJsonComment(source.replace(/^---(?=\s)/, ''));
  if (line) throw new UnreadableError(`it has ${JSON_COMMENT}`, firstLine + line - 1);
}

/** A no-break space where YAML needs a space: in the indentation, or after a key or a dash. */
const NO_BREAK_SPACE = /^ *(?:- +)*(?:-|[\w./"'-]+:)?[\u00a0\u2007\u202f]/gm;

/** YAML takes a no-break space for a letter, and then blames a later line or reads another field than was meant. */
function eventsOf(source: string, firstLine: number): yaml.Event[] {
  checkNoJsonComment(source, firstLine);
  const suspects = Array.from(source.matchAll(NO_BREAK_SPACE), ({ index, 0: { length } }) => index + length - 1);
  const refusal = (at: number): UnreadableError =>
    new UnreadableError(
      'it has a no-break space (U+00A0 or the like) where YAML needs a plain one; type the space again',
      firstLine + linesIn(source, 0, at),
    );
  let events: yaml.Event[];
  try {
    events = yaml.parseEvents(source, { maxDepth: DEPTH });
  } catch (error) {
    const line = error instanceof yaml.YAMLException ? error.mark?.line : undefined;
    const [first] = suspects;
    throw first !== undefined && line !== undefined && linesIn(source, 0, first) <= line ? refusal(first) : error;
  }
  // In quotes or in a block of text it is the writer's own.
  let next = 0;
  for (const event of suspects.length > 0 ? events : []) {
    if (event.type !== yaml.EVENT_ID.SCALAR || event.style !== yaml.SCALAR_STYLE.PLAIN) continue;
    while ((suspects[next] ?? Infinity) < event.valueStart) next++;
    const at = suspects[next] ?? Infinity;
    if (at < event.valueEnd) throw refusal(at);
  }
  return events;
}

function parsePiece(source: string, firstLine: number): Document[] {
  let marks = 0;
  for (const mark = /[\n,[{]/g; source.length > MOST_TOKENS && mark.test(source);) {
    if (++marks > MOST_TOKENS)
      throw new UnreadableError('one document has more than 6 million values; split it', firstLine);
  }
  const events = eventsOf(source, firstLine);
  if (source.includes('*')) checkAliases(events, source, firstLine);
  building = { starts: mappingStarts(events), offsets: new Map() };
  const values = yaml.constructFromEvents(events, { source, schema, maxTotalMergeKeys: MOST_TOKENS });
  const lines = new Map<unknown, number>();
  let [at, line] = [0, firstLine];
  for (const [mapping, offset] of building.offsets) {
    lines.set(mapping, (line += linesIn(source, at, offset)));
    at = offset;
  }
  building.offsets.clear();
  return values.map((value) => ({
    value,
    lineOf: (part, within) => lines.get(part) ?? lines.get(within) ?? firstLine,
  }));
}

/** The parser's own message shows the lines around the mistake, and its reason may quote a password that starts with * or !. */
function refusalOf({ reason, mark }: yaml.YAMLException, firstLine: number): UnreadableError {
  const cause = reason.includes('maxDepth')
    ? `it nests deeper than ${DEPTH} levels`
    : reason.replace(/ ?(["!]|: ).*/s, '');
  return new UnreadableError(`it cannot be read as YAML or JSON: ${cause}`, firstLine + (mark?.line ?? 0));
}

/** The documents of a small text, with numbers as YAML has them, under the same limits. */
export function valuesOf(source: string, firstLine: number): { events: yaml.Event[]; values: unknown[] } {
  const events = eventsOf(source, firstLine);
  checkAliases(events, source, firstLine);
  const values = yaml.constructFromEvents(events, { source, schema: yaml.CORE_SCHEMA.withTags(yaml.mergeTag) });
  return { events, values };
}

/** The same, with the line in the message of any error. */
export function parseValues(source: string): unknown[] {
  try {
    checkNotFenced(source);
    return valuesOf(source, 1).values;
  } catch (error) {
    const refusal = error instanceof yaml.YAMLException ? refusalOf(error, 1) : error;
    if (!(refusal instanceof UnreadableError)) throw error;
    const { message, line } = refusal;
    throw new Error(message.startsWith('line ') ? message : `line ${line}: ${message}`, { cause: error });
  }
}

/** Reads YAML or JSON one document at a time, and goes on after one that is broken. */
export function* eachPiece<T>(
  text: string,
  parse: (source: string, firstLine: number) => T[],
): Generator<T | UnreadableError> {
  // No scalar can hold a line that starts a document, so it is safe to cut there.
  const pieces = /^%(YAML|TAG) /m.test(text) ? [text] : text.split(/(?<=\n)(?=---(?:\s|$))/);
  let line = 1;
  for (const piece of pieces) {
    try {
      yield* parse(piece, line);
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      yield refusalOf(error, line);
    }
    line += linesIn(piece, 0, piece.length);
  }
}

export const parseDocuments = (text: string): Generator<Document | UnreadableError> => eachPiece(text, parsePiece);
