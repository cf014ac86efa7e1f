import type { Statement } from '../database/statement.js';
import { bindings } from './bindings.js';
import { identity } from './identity.js';
import { links } from './links.js';
import { type Entry, type Projection, writtenOf } from './projection.js';
import { records } from './records.js';

export const projections: readonly Projection[] = [identity, bindings, records, links];

export function* project(entries: readonly Entry[]): Generator<Statement> {
  const written = writtenOf(entries);
  for (const projection of projections) yield* projection.statements(written);
}
