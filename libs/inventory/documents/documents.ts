import { type Findings, UnreadableError } from '../findings.js';
import { fieldsOf, isFields, listOf } from '../values/fields.js';
import { IronicNodes, isNode, isPort } from './ironic.js';
import { Manifests } from './manifests.js';
import { readNativeHost } from './native.js';
import { type Document, parseDocuments } from './yaml.js';

const LISTS = ['items', 'hosts', 'nodes', 'chassis', 'ports'];

const UNKNOWN = 'this is not a BareMetalHost, an Ironic or Bifrost node, or a host as `host export` writes it';

/** Tells the formats that come as YAML or JSON apart, by their shape. */
export class Documents {
  readonly #manifests: Manifests;
  readonly #ironic: IronicNodes;

  constructor(private readonly findings: Findings) {
    this.#manifests = new Manifests(findings);
    this.#ironic = new IronicNodes(findings);
  }

  read(file: string, text: string): void {
    let broken: UnreadableError | undefined;
    let documents = 0;
    for (const document of parseDocuments(text)) {
      if (document instanceof UnreadableError) {
        broken = document;
        this.findings.problems.push({ file, line: document.line, name: '', message: document.message });
      } else if (document.value !== null) {
        documents++;
        this.#visit(document.value, file, document);
      }
    }
    // If the file has no readable document, refuse it whole: --skip-invalid would have nothing to import.
    if (broken && documents === 0) throw broken;
  }

  /** Joins related objects across files. Call it after every file has been read. */
  join(): void {
    this.#manifests.join();
    this.#ironic.join();
  }

  #visit(value: unknown, file: string, document: Document, kind?: string): void {
    const source = { file, line: document.lineOf(value) };
    const object = fieldsOf(value);
    const lists = Array.isArray(value)
      ? [value]
      : LISTS.filter((key) => Array.isArray(object[key])).map((key) => listOf(object[key]));
    const isOne = 'ports' in object && isNode(object);
    if (lists.length > 0 && !isOne) {
      // The API server leaves the kind out of the items of a typed list.
      const itemKind = typeof object.kind === 'string' ? object.kind.replace(/List$/, '') : undefined;
      for (const list of lists) {
        if (list.length === 0) this.findings.mayBeEmpty = true;
        for (const item of list) this.#visit(item, file, document, itemKind);
      }
    } else if (typeof object.kind === 'string' || (kind && 'metadata' in object)) {
      this.#manifests.read({ kind, ...object }, source);
    } else if (isPort(object)) {
      this.#ironic.readPort(object);
    } else if (isNode(object)) {
      this.#ironic.readNode(object, source);
    } else if ('name' in object && !isFields(object.name)) {
      readNativeHost(object, source, this.findings);
    } else if (Object.values(object).some((node) => isNode(fieldsOf(node)))) {
      for (const [name, node] of Object.entries(object)) {
        if (isFields(node)) this.#ironic.readNode(node, { file, line: document.lineOf(node) }, name);
        else
          this.findings.problems.push({
            ...source,
            name: name.slice(0, 253),
            message: 'it is not a mapping of fields',
          });
      }
    } else {
      this.findings.problems.push({ ...source, name: '', message: UNKNOWN });
    }
  }
}
