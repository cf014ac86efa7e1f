import { usualArch } from '#contracts';
import type { Fields, Findings, RawEntry } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB, type Unit } from '../values/amounts.js';
import { fieldsOf, isFields, listOf, parseJson } from '../values/fields.js';
import { asLabelValue, canBeLabel, NO_LABEL, RESPELLED } from '../values/labels.js';
import { readBootMode } from '../values/metal3.js';
import { applyStatus } from '../values/status.js';
import { BadValue, isBlank, isFlag, isScientific, lostDigits, plainKey, quoted, readFlag } from '../values/text.js';
import type { Field, Target } from './columns.js';

/** A cell that has a value, and what it is read into. */
interface CellContext {
  text: string;
  title: string;
  raw: RawEntry;
  findings: Findings;
  isDerived: boolean;
}

function partAt({ host }: RawEntry, name: string): Fields {
  return fieldsOf((host[name] ??= {}));
}

function put(raw: RawEntry, path: string, value: unknown): void {
  const at = path.indexOf('.');
  const [fields, key] = at < 0 ? [raw.host, path] : [partAt(raw, path.slice(0, at)), path.slice(at + 1)];
  if (Object.hasOwn(fields, key) && fields[key] !== value)
    throw new BadValue(`the row has another value for ${path} too`);
  Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}

const into =
  (path: string, read: (text: string, context: CellContext) => unknown = (text) => text) =>
  (context: CellContext): void =>
    put(context.raw, path, read(context.text, context));

function readJson(text: string): Fields {
  const value = parseJson(text);
  if (!isFields(value)) throw new BadValue('must be a JSON object');
  return value;
}

function readJsonList(text: string): unknown[] {
  const value = parseJson(text);
  if (!Array.isArray(value)) throw new BadValue('must be a JSON list');
  return value;
}

const split = (text: string): string[] =>
  text
    .split(/[|,;\n]/)
    .map((part) => part.trim())
    .filter((part) => !isBlank(part));

function putPairs(group: 'labels' | 'annotations', { text, raw }: CellContext): void {
  const pairs = text.startsWith('{')
    ? Object.entries(readJson(text))
    : split(text).map((pair) => {
        const at = pair.indexOf('=');
        if (at < 1) throw new BadValue(`${quoted(pair)} is not KEY=VALUE`);
        return [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
      });
  for (const [key, value] of pairs) put(raw, `${group}.${key}`, value);
}

function putLabel(key: string, { text, title, raw, findings, isDerived }: CellContext): void {
  if (isDerived && !canBeLabel(text)) {
    findings.notes.add(`column ${quoted(title)}: ${NO_LABEL}`);
    return put(raw, `annotations.${key}`, text);
  }
  const value = asLabelValue(text);
  if (value !== text) findings.notes.add(`column ${quoted(title)}: ${RESPELLED}`);
  put(raw, `labels.${key}`, value);
}

/** A maker's or a product line's name, or a model number such as A100. */
const MODEL = /intel|xeon|amd|epyc|opteron|ampere|altra|nvidia|tesla|quadro|radeon|instinct|[a-z]-?\d{2}|[ x][a-z]\d/i;

/** A column "CPU" as often holds the model as the count. `2x Xeon Gold 6230` does not say how many CPUs a host has. */
const processors =
  (path: string): Filler =>
  ({ text, title, raw, findings }) => {
    try {
      put(raw, path, readCount(text));
    } catch (error) {
      if (!(error instanceof BadValue) || !MODEL.test(text)) throw error;
      findings.notes.add(`column ${quoted(title)}: a model's name is no count, so such cells were left out`);
      findings.leaveOut(raw.file, title);
    }
  };

/** A bare number is taken only where one unit alone makes sense for a server. */
const inferUnit =
  (field: string, guess: (amount: number) => Unit | undefined, { title, text, findings }: CellContext) =>
  (amount: number): Unit => {
    const unit = guess(amount);
    if (!unit) throw new BadValue(`${quoted(text)} has no unit; add one, or name it, as in --map "${title}=${field}"`);
    findings.notes.add(`column ${quoted(title)}: numbers without a unit were read as ${unit}`);
    return unit;
  };

const memoryUnit = (amount: number): Unit | undefined => (amount < 1024 ? 'GiB' : amount >= 16_000 ? 'MiB' : undefined);
const diskUnit = (amount: number): Unit | undefined =>
  amount === 0 || (amount >= 100 && amount < 100_000) ? 'GB' : undefined;

const memory = (unit: Unit): Filler => into('hardware.memoryMiB', (text) => readMemoryMiB(text, () => unit));
const disk = (unit: Unit): Filler => into('hardware.diskGiB', (text) => readDiskGiB(text, () => unit));
const lower = (text: string): string => text.toLowerCase();

function unmangled(text: string): string {
  if (isScientific(text)) throw lostDigits(text);
  return text;
}

/** A flag's column may hold its reason instead. */
function reasonOf({ text, title }: CellContext): string | undefined {
  if (!isFlag(text)) return text;
  return readFlag(text) ? `column ${quoted(title)} said so` : undefined;
}

type Filler = (context: CellContext) => unknown;

const FILLERS: Record<Exclude<Field, 'username' | 'password'>, Filler> = {
  name: into('name'),
  pool: into('pool', lower),
  state: ({ raw, text, findings }) => applyStatus(raw, text, findings),
  provisioningState: ({ raw, text, findings }) => applyStatus(raw, text, findings, true),
  inUse: ({ raw, text, title }) => readFlag(text) && (raw.inUse ??= `column ${quoted(title)} says so`),
  user: ({ raw, text, title }) => (raw.inUse ??= `its ${title} is ${quoted(text)}`),
  maintenance: (context) => (context.raw.maintenance = reasonOf(context)),
  quarantine: (context) => (context.raw.quarantine = reasonOf(context) ?? context.raw.quarantine),
  // NetBox gives an address with the length of its prefix.
  'bmc.address': into('bmc.address', (text) => text.replace(/^([\d.]+|[\da-f]*:[\da-f:.]+)\/\d{1,3}$/i, '$1')),
  'bmc.scheme': into('bmc.scheme', lower),
  'bmc.port': into('bmc.port', (text) => readCount(text)),
  'bmc.credentialsName': into('bmc.credentialsName', lower),
  'bmc.credentialsVersion': into('bmc.credentialsVersion', readCount),
  'bmc.aliases': into('bmc.aliases', split),
  'bmc.network': into('bmc.network', lower),
  'bmc.gateway': into('bmc.gateway', readFlag),
  'bmc.allowUnresolved': into('bmc.allowUnresolved', readFlag),
  'bmc.bridge': into('bmc.bridge', readJson),
  bootMACAddress: into('bootMACAddress', unmangled),
  macAddresses({ raw: { host }, text }) {
    const macs = split(unmangled(text)).flatMap((part) => (part.length > 17 ? part.split(/\s+/) : part));
    host.macAddresses = [...listOf(host.macAddresses), ...macs];
  },
  labels: (context) => putPairs('labels', context),
  annotations: (context) => putPairs('annotations', context),
  'hardware.arch': into('hardware.arch', (text, { title }) =>
    plainKey(title) === 'hardwarearch' ? text : usualArch(text),
  ),
  'hardware.cpus': processors('hardware.cpus'),
  'hardware.gpus': processors('hardware.gpus'),
  memory: into('hardware.memoryMiB', (text, context) =>
    readMemoryMiB(text, inferUnit('memoryGiB', memoryUnit, context)),
  ),
  memoryMiB: memory('MiB'),
  memoryGiB: memory('GiB'),
  memoryTiB: memory('TiB'),
  disk(context) {
    // In EKS Anywhere's file this is the device to install on.
    if (context.text.startsWith('/dev/')) return FILLERS.rootDevice(context);
    return put(context.raw, 'hardware.diskGiB', readDiskGiB(context.text, inferUnit('diskGB', diskUnit, context)));
  },
  diskGiB: disk('GiB'),
  diskGB: disk('GB'),
  diskTB: disk('TB'),
  diskTiB: disk('TiB'),
  'hardware.serial': into('hardware.serial'),
  'hardware.diskSerials'({ raw, text }) {
    const hardware = partAt(raw, 'hardware');
    hardware.diskSerials = [
      ...listOf(hardware.diskSerials),
      ...(text.startsWith('[') ? readJsonList(text) : split(text)),
    ];
  },
  'hardware.vendor': into('hardware.vendor'),
  'hardware.model': into('hardware.model'),
  metal3: ({ raw, text }) => Object.entries(readJson(text)).map(([key, value]) => put(raw, `metal3.${key}`, value)),
  hostSource: into('source', readJson),
  bootMode: into('metal3.bootMode', readBootMode),
  rootDevice: into('metal3.rootDeviceHints', (deviceName) => ({ deviceName })),
};

/** Puts a cell's value where its column says. Throws BadValue. */
export function fill(target: Exclude<Target, 'username' | 'password'>, context: CellContext): void {
  if (target.startsWith('labels.')) putLabel(target.slice('labels.'.length), context);
  else if (target.startsWith('annotations.')) into(target)(context);
  else FILLERS[target as keyof typeof FILLERS](context);
}
