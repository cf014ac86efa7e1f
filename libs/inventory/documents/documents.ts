import { type Fields, type Findings, type RawEntry, UnreadableError } from '../findings.js';
import { fieldsOf, verbatim } from '../values/fields.js';
import type { Format, ObjectType } from './format.js';
import { ironicNodes, isNode } from './ironic.js';
import { secrets } from './kubernetes.js';
import { maasMachines } from './maas.js';
import { bareMetalHosts } from './manifests.js';
import { nativeHosts } from './native.js';
import { netboxDevices } from './netbox.js';
import { agentConfig, installConfig } from './openshift.js';
import { Part } from './part.js';
import { tinkerbellHardware } from './tinkerbell.js';
import { tripleoNodes } from './tripleo.js';
import { type Document, parseDocuments } from './yaml.js';
import { ztpSites } from './ztp.js';

/** The fields under which a document of no other format may list its hosts. */
const LISTS = ['items', 'hosts', 'nodes', 'chassis', 'ports', 'results'];
const LIST_FIELDS = ['apiVersion', 'kind', 'metadata'];

const UNKNOWN = 'this is not a BareMetalHost, or a host in another format that `hostledger host import --help` lists';

const NO_TYPE: ObjectType = { apiVersion: '', kind: '' };

/** The API server leaves the type out of the items of a typed list. */
function typeOf({ apiVersion, kind, metadata }: Fields, list: ObjectType): ObjectType {
  if (typeof kind === 'string') return { apiVersion: verbatim(apiVersion) ?? '', kind };
  return metadata === undefined ? NO_TYPE : { ...list, kind: list.kind.replace(/List$/, '') };
}

/** Tells the formats that come as YAML or JSON apart, by their shape. */
export class Documents {
  /** These have marks of their own, and are tried before a document is taken for a list. */
  readonly #marked: Format[];
  /** These are told by fields that a list may have too. */
  readonly #unmarked: Format[];

  constructor(private readonly findings: Findings) {
    this.#marked = [
      bareMetalHosts(findings),
      tinkerbellHardware(findings),
      maasMachines(findings),
      ztpSites,
      installConfig,
      agentConfig,
      tripleoNodes,
      netboxDevices,
      secrets(findings),
    ];
    this.#unmarked = [ironicNodes(findings), nativeHosts];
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
        this.#visit(document.value, file, document, NO_TYPE);
      }
    }
    // If the file has no readable document, refuse it whole: --skip-invalid would have nothing to import.
    if (broken && documents === 0) throw broken;
  }

  /** Joins related objects across files. Call it after every file has been read. */
  join(): void {
    for (const format of [...this.#unmarked, ...this.#marked]) format.join?.();
  }

  #visit(value: unknown, file: string, document: Document, listType: ObjectType): void {
    const { findings } = this;
    const [object, whole] = [fieldsOf(value), new Part(value)];
    const type = typeOf(object, listType);
    const recognized = (formats: Format[]): Format | undefined => formats.find((one) => one.recognizes(object, type));
    const lists = this.#listsIn(whole, type);
    const format = recognized(this.#marked) ?? (lists.length > 0 ? undefined : recognized(this.#unmarked));
    if (format) {
      const addHost = (part: Part): RawEntry => {
        const raw: RawEntry = { file, line: document.lineOf(part.peek(), value), host: {} };
        findings.rawEntries.push(raw);
        return raw;
      };
      format.read(whole, { ...type, file, findings, addHost });
    } else if (lists.length > 0) {
      if (whole.at('next').text()) findings.notes.add(`${file} is only one page of a longer list`);
      for (const key of LIST_FIELDS) whole.at(key).take();
      for (const list of lists) {
        const items = list.take();
        if (!Array.isArray(items) || items.length === 0) findings.mayBeEmpty = true;
        else for (const item of items) this.#visit(item, file, document, type);
      }
    } else if (type.kind) {
      const kind = `${type.kind}${type.apiVersion.includes('/') ? ` (${type.apiVersion})` : ''}`.slice(0, 100);
      if (findings.hostless.size < 10) findings.hostless.add(`hostledger does not read objects of kind ${kind}`);
      return findings.leaveOut(file, `objects of kind ${kind}`);
    } else {
      return void findings.problems.push({ file, line: document.lineOf(value), name: '', message: UNKNOWN });
    }
    findings.leaveOutAll(file, whole.unused());
  }

  #listsIn(whole: Part, { kind }: ObjectType): Part[] {
    const value = whole.peek();
    if (Array.isArray(value)) return [whole];
    const object = fieldsOf(value);
    if ('ports' in object && isNode(object)) return [];
    return LISTS.filter((key) => Array.isArray(object[key]) && (!kind || kind.endsWith('List'))).map((key) =>
      whole.at(key),
    );
  }
}
