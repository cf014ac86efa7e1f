import type pg from 'pg';
import { types } from './connection.js';
import type { Statement } from './statement.js';

type Column = [name: string, parse: (text: string) => unknown];

/** The statements that a connection has prepared, by name, with the columns that each gives. */
export type Prepared = Map<string, Column[]>;

/** The declarations of pg say that a parser from TypeOverrides takes a number. It takes text. */
const parsers: pg.CustomTypesConfig = types;

const asParameter = (value: unknown): unknown =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;

/**
 * Statements that go out in one write and are answered in one. The pipeline mode of pg ends each with a Sync, which has
 * Postgres answer them one by one, and doubles the cost of a small batch. After an error the rest are skipped.
 */
export class RoundTrip implements pg.Submittable {
  readonly #answers: pg.QueryResultRow[][] = [];
  #rows: pg.QueryResultRow[] = [];
  #described: Column[] | undefined;

  constructor(
    private readonly statements: readonly Statement[],
    private readonly prepared: Prepared,
    private readonly resolve: (rows: pg.QueryResultRow[][]) => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    for (const { name = '', text, values } of this.statements) {
      const isNew = !this.prepared.has(name);
      // It can be there already, from a round trip in which it failed.
      if (isNew && name) connection.close({ type: 'S', name }, true);
      if (isNew) connection.parse({ name, text, types: [] }, true);
      connection.bind({ statement: name, values: values as pg.BindConfig['values'], valueMapper: asParameter }, true);
      if (isNew) connection.describe({ type: 'P', name: '' }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.#described = fields.map(({ name, dataTypeID }) => [name, parsers.getTypeParser(dataTypeID)]);
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const row: pg.QueryResultRow = {};
    this.#columns().forEach(([name, parse], index) => {
      const text = fields[index];
      row[name] = typeof text === 'string' ? parse(text) : null;
    });
    this.#rows.push(row);
  }

  handleCommandComplete(): void {
    const { name } = this.statements[this.#answers.length]!;
    if (name) this.prepared.set(name, this.#columns());
    this.#answers.push(this.#rows);
    this.#rows = [];
    this.#described = undefined;
  }

  handleError(error: unknown): void {
    this.reject(error);
  }

  handleReadyForQuery(): void {
    this.resolve(this.#answers);
  }

  #columns(): Column[] {
    return this.#described ?? this.prepared.get(this.statements[this.#answers.length]!.name ?? '') ?? [];
  }
}
