import { usualArch } from '#contracts';
import type { Fields, Findings, RawEntry } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB, type Unit } from '../values/amounts.js';
import { fieldsOf, isFields, listOf } from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { BadValue, isBlank, isFlag, isScientific, lostDigits, plainKey, quoted, readFlag } from '../values/text.js';
import type { Field, Target } from './columns.js';

/** A cell that has a value, and what it is read into. */
interface CellContext {
  text: string;
  title: string;
  raw: RawEntry;
  findings: Findings;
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
  try {
    const value: unknown = JSON.parse(text);
    if (isFields(value)) return value;
  } catch {
    // Reported below, because the parser's message would quote the cell.
  }
  throw new BadValue('must be a JSON object');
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

/** Turns text such as "Zürich West" into a valid label value. */
function labelValue(text: string, { title, findings }: CellContext): string {
  const value = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/ß/g, 'ss')
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .replace(/^-|-$/g, '');
  if (value !== text)
    findings.notes.add(`column ${quoted(title)}: spaces and signs in a label became "-", and accents were dropped`);
  return value;
}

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

const BOOT_MODES = new Map(
  Object.entries({ uefi: 'UEFI', uefisecureboot: 'UEFISecureBoot', legacy: 'legacy', bios: 'legacy' }),
);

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
  'hardware.cpus': into('hardware.cpus', readCount),
  'hardware.gpus': into('hardware.gpus', readCount),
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
  'hardware.vendor': into('hardware.vendor'),
  'hardware.model': into('hardware.model'),
  metal3: ({ raw, text }) => Object.entries(readJson(text)).map(([key, value]) => put(raw, `metal3.${key}`, value)),
  bootMode: into('metal3.bootMode', (text) => BOOT_MODES.get(plainKey(text)) ?? text),
  rootDevice: into('metal3.rootDeviceHints', (deviceName) => ({ deviceName })),
};

/** Puts a cell's value where its column says. Throws BadValue. */
export function fill(target: Exclude<Target, 'username' | 'password'>, context: CellContext): void {
  if (target.startsWith('labels.')) into(target, labelValue)(context);
  else if (target.startsWith('annotations.')) into(target)(context);
  else FILLERS[target as keyof typeof FILLERS](context);
}
