import type { Findings, Login, ObjectRef } from '../findings.js';
import { type Format, textsOf } from './format.js';
import type { Part } from './part.js';

/** Labels and annotations that belong to controllers, which would act on them if a hand-off copied them. */
const CONTROLLER_KEYS =
  /^([^/]*\.)?(metal3\.io|agent-install\.openshift\.io)(\/|$)|^([^/]*\.)?(hostledger\.io|tinkerbell\.org|(kubectl|applyset)\.kubernetes\.io|argoproj\.io|fluxcd\.io|helm\.sh|kapp\.k14s\.io|objectset\.rio\.cattle\.io)\/|^(clusterctl\.)?cluster\.x-k8s\.io(\/|$)|^infrastructure\.cluster\.x-k8s\.io\/node-reuse$|^app\.kubernetes\.io\/(managed-by|instance)$/;

/** A site's own labels or annotations. */
export function ownTextsOf(part: Part): unknown {
  // Such a key means something even with no value, so it is listed as unused then too.
  for (const [key, value] of part.fields()) if (CONTROLLER_KEYS.test(key)) value.decode((text) => text || key);
  return textsOf(part, (key) => !CONTROLLER_KEYS.test(key));
}

/** The API server's records of an object, which say nothing of a machine. */
const BOOKKEEPING = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'finalizers',
  'selfLink',
];

/** Uses the type and the bookkeeping of an object, and gives its name. */
export function refOf(object: Part): ObjectRef {
  const metadata = object.at('metadata');
  for (const key of ['apiVersion', 'kind']) object.at(key).take();
  for (const key of BOOKKEEPING) metadata.at(key).take();
  return { namespace: metadata.at('namespace').verbatim(), name: metadata.at('name').verbatim() };
}

/** Objects that hosts refer to by name. One may come before its host or after it, also in another file. */
export class NamedObjects<T> {
  /** By file and name, and by name alone: two clusters' files may use the same names. */
  readonly #byKey = new Map<string, { value: T; file: string }[]>();
  readonly #unfound = new Set<{ value: T; file: string }>();

  add(file: string, { namespace = '', name }: ObjectRef, value: T): void {
    const object = { value, file };
    this.#unfound.add(object);
    for (const key of [`${namespace}/${name}`, `${file} ${namespace}/${name}`])
      this.#byKey.set(key, [object, ...(this.#byKey.get(key) ?? []).slice(0, 1)]);
  }

  find(file: string, { namespace = '', name }: ObjectRef): T | undefined {
    const anywhere = this.#byKey.get(`${namespace}/${name}`);
    const found =
      this.#byKey.get(`${file} ${namespace}/${name}`)?.[0] ?? (anywhere?.length === 1 ? anywhere[0] : undefined);
    if (found) this.#unfound.delete(found);
    return found?.value;
  }

  leaveOutRest(findings: Findings, kind: string): void {
    for (const { file } of this.#unfound) findings.leaveOut(file, `objects of kind ${kind} that belong to no host`);
  }
}

/** Node decodes any text as base64, and makes junk of a placeholder. */
const isBase64Text = (encoded: string, decoded: string): boolean =>
  /^[\w+/\s-]*(=[=\s]*)?$/.test(encoded) && !/[\p{Cc}\ufffd]/u.test(decoded.trim());

function loginOf(secret: Part): Login {
  const login: Login = {};
  for (const key of ['username', 'password'] as const) {
    const [plain, encoded] = [secret.at('stringData', key).verbatim(), secret.at('data', key).verbatim()];
    const decoded = encoded && Buffer.from(encoded, 'base64').toString();
    if (plain === undefined && encoded && decoded && !isBase64Text(encoded, decoded)) login.isSealed = true;
    login[key] = plain ?? decoded;
  }
  return login;
}

/** Gives each host the login of the Secret that it names. It joins last, once every host has named its own. */
export function secrets(findings: Findings): Format {
  const logins = new NamedObjects<Login>();
  return {
    recognizes: (_, { kind }) => kind === 'Secret',
    read(secret, { file }) {
      logins.add(file, refOf(secret), loginOf(secret));
      for (const key of ['type', 'metadata']) secret.at(key).take();
    },
    join() {
      for (const raw of findings.rawEntries) if (raw.secret?.name) raw.login = logins.find(raw.file, raw.secret);
      logins.leaveOutRest(findings, 'Secret');
    },
  };
}
