import { z } from 'zod';
import * as contracts from '#contracts';
import { Problem } from '../http/problem.js';

export type Schema = z.core.JSONSchema.JSONSchema;

const COMPONENTS = '#/components/schemas/';

export const refTo = (name: string): Schema => ({ $ref: COMPONENTS + name });
const nameOfRef = (ref: string): string => ref.slice(COMPONENTS.length);

/** Every operation's input and output as JSON Schema, and under their own names the shapes that they share. */
export class Schemas {
  readonly #all: Record<string, Schema>;
  readonly #names = z.registry<{ id: string }>();

  constructor() {
    const name = (schema: z.ZodType, id: string): unknown => this.#names.has(schema) || this.#names.add(schema, { id });
    for (const [id, value] of Object.entries({ ...contracts, Problem })) {
      if (value instanceof z.ZodObject || value instanceof z.ZodUnion) name(value, id);
    }
    for (const id of contracts.operationNames) {
      name(contracts.operations[id].input, `${id}.input`);
      name(contracts.operations[id].output, `${id}.output`);
    }
    // As "input", an object that is not strict admits more fields, which a later broker may add to its replies.
    this.#all = z.toJSONSchema(this.#names, { io: 'input', uri: (id) => COMPONENTS + id }).schemas;
  }

  named(name: string): Schema {
    const { $schema: _dialect, $id: _id, ...schema } = this.#all[name] ?? {};
    return schema;
  }

  input(operation: contracts.OperationName): Schema {
    return this.named(`${operation}.input`);
  }

  output(operation: contracts.OperationName): Schema {
    const id = this.#names.get(contracts.operations[operation].output)!.id;
    return id.endsWith('.output') ? this.named(id) : refTo(id);
  }

  /** The named shapes that a value refers to, directly or not, in the order of their names. */
  reachedFrom(value: unknown): [string, Schema][] {
    const reached = new Map<string, Schema>();
    const visit = (node: unknown): void => {
      if (typeof node !== 'object' || node === null) return;
      const name = '$ref' in node && typeof node.$ref === 'string' ? nameOfRef(node.$ref) : undefined;
      if (name && !reached.has(name)) visit(reached.set(name, this.named(name)).get(name));
      Object.values(node).forEach(visit);
    };
    visit(value);
    return [...reached].sort(([a], [b]) => a.localeCompare(b));
  }
}
