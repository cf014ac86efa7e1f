import { hasValue, isFields, textOf, verbatim } from '../values/fields.js';
import { plainKey } from '../values/text.js';

/** A part that no reader looked into is listed by its own name once it has more fields than this. */
const FIELDS_LISTED = 6;

/**
 * A value in a document, which knows whether a reader has used it. Readers get at a document only through this, so
 * whatever they pass over is in `unused`, at any depth.
 */
export class Part {
  #value: unknown;
  #children: Map<string, Part> | undefined;
  #spellings: Map<string, string> | undefined;
  #isUsed = false;

  constructor(
    value: unknown,
    readonly path = '',
  ) {
    this.#value = value;
  }

  /** Looks at the value, which does not count as using it. */
  peek(): unknown {
    return this.#value;
  }

  get isSet(): boolean {
    return hasValue(this.#value);
  }

  /** The part under these keys, each one level down. It is unset if there is none. */
  at(...keys: string[]): Part {
    return keys.reduce<Part>((part, key) => part.#field(key), this);
  }

  /** The first of these fields that is set, in any spelling: the API's `driver_info` is the CLI's `Driver Info`. */
  anyOf(...keys: string[]): Part {
    const own = isFields(this.#value) ? Object.keys(this.#value) : [];
    const spellings = (this.#spellings ??= new Map(own.map((key) => [plainKey(key), key])));
    const parts = keys.map((key) => this.#field(spellings.get(plainKey(key)) ?? key));
    return parts.find(({ isSet }) => isSet) ?? parts[0]!;
  }

  fields(): [key: string, part: Part][] {
    return isFields(this.#value) ? Object.keys(this.#value).map((key) => [key, this.#field(key)]) : [];
  }

  items(): Part[] {
    if (!Array.isArray(this.#value)) return [];
    return this.#value.map((item, index) => this.#child(String(index), item, `${this.path}[]`));
  }

  /** Uses the value and all that is in it. */
  take(): unknown {
    this.#isUsed = true;
    return this.#value ?? undefined;
  }

  /** Uses a scalar as it was written. A mapping or a list stays unused. */
  verbatim(): string | undefined {
    return typeof this.#value === 'object' ? undefined : verbatim(this.take());
  }

  /** The same, without the words for "empty". */
  text(): string | undefined {
    return textOf(this.verbatim());
  }

  /** Like `text`, but gives a mapping or a list unchanged, for the schema to refuse. */
  scalar(): unknown {
    return this.text() ?? (typeof this.#value === 'object' ? this.take() : undefined);
  }

  /** Replaces text by the fields that are encoded in it, so that each of those is accounted for. */
  decode(parse: (text: string) => unknown): this {
    if (typeof this.#value === 'string' && !this.#isUsed) this.#value = parse(this.#value);
    return this;
  }

  /** The paths of the values that nobody has used. */
  unused(paths = new Set<string>()): Set<string> {
    if (this.#isUsed || (!this.isSet && !this.#children)) return paths;
    if (typeof this.#value !== 'object') return paths.add(this.path);
    const isUntouched = !this.#children && this.path !== '';
    const inner = isUntouched ? new Set<string>() : paths;
    for (const part of [...this.items(), ...this.fields().map(([, field]) => field)]) {
      if (part.unused(inner).size > FIELDS_LISTED && isUntouched) return paths.add(this.path);
    }
    if (isUntouched) for (const path of inner) paths.add(path);
    return paths;
  }

  #field(key: string): Part {
    const path = this.path ? `${this.path}.${key}` : key;
    if (!isFields(this.#value)) return new Part(undefined, path);
    return this.#child(key, Object.hasOwn(this.#value, key) ? this.#value[key] : undefined, path);
  }

  #child(key: string, value: unknown, path: string): Part {
    let child = this.#children?.get(key);
    if (!child) (this.#children ??= new Map()).set(key, (child = new Part(value, path)));
    return child;
  }
}
