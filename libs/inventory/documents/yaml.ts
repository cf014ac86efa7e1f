import * as yaml from 'js-yaml';
import { FILE_BYTES, UnreadableError } from '../findings.js';

const DEPTH = 64;
/** The most lines, commas and brackets in one document. It bounds memory, since a document is built whole. */
const MOST_TOKENS = 6_000_000;
/** Deep enough for the nodes of a chassis in a list of them. */
const DEEPEST_HOST = 5;

export interface Document {
  value: unknown;
  /** Where a mapping starts. */
  lineOf(part: unknown): number;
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

function linesIn(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) lines++;
  return lines;
}

function parsePiece(source: string, firstLine: number): Document[] {
  let marks = 0;
  for (const mark = /[\n,[{]/g; source.length > MOST_TOKENS && mark.test(source);) {
    if (++marks > MOST_TOKENS)
      throw new UnreadableError('one document has more than 6 million values; split it', firstLine);
  }
  const events = yaml.parseEvents(source, { maxDepth: DEPTH });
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
  return values.map((value) => ({ value, lineOf: (part) => lines.get(part) ?? firstLine }));
}

/** The parser's own message shows the lines around the mistake, and its reason may quote a password that starts with * or !. */
function refusalOf({ reason, mark }: yaml.YAMLException, firstLine: number): UnreadableError {
  const cause = reason.includes('maxDepth')
    ? `it nests deeper than ${DEPTH} levels`
    : reason.replace(/ ?(["!]|: ).*/s, '');
  return new UnreadableError(`it cannot be read as YAML or JSON: ${cause}`, firstLine + (mark?.line ?? 0));
}

/** The documents of a small text, with numbers as YAML has them, under the same limits. */
export function parseValues(source: string): unknown[] {
  try {
    const events = yaml.parseEvents(source, { maxDepth: DEPTH });
    checkAliases(events, source, 1);
    return yaml.constructFromEvents(events, { source, schema: yaml.CORE_SCHEMA.withTags(yaml.mergeTag) });
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const { message, line } = refusalOf(error, 1);
    throw new Error(`line ${line}: ${message}`, { cause: error });
  }
}

/** Reads YAML or JSON one document at a time, and goes on after one that is broken. */
export function* parseDocuments(text: string): Generator<Document | UnreadableError> {
  // No scalar can hold a line that starts a document, so it is safe to cut there.
  const pieces = /^%(YAML|TAG) /m.test(text) ? [text] : text.split(/(?<=\n)(?=---(?:\s|$))/);
  let line = 1;
  for (const piece of pieces) {
    try {
      yield* parsePiece(piece, line);
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      yield refusalOf(error, line);
    }
    line += linesIn(piece, 0, piece.length);
  }
}
