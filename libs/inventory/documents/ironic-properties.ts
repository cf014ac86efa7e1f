import type { Fields, Findings, RawEntry } from '../findings.js';
import { parseJson } from '../values/fields.js';
import { readBootMode } from '../values/metal3.js';
import { isFlag, readFlag } from '../values/text.js';
import { flagOf, mappingOf, valueOf } from './format.js';
import type { Part } from './part.js';

function parseCapabilities(text: string): unknown {
  // What cannot be parsed stays text, and is listed as unused.
  if (text.trimStart().startsWith('{')) return parseJson(text) ?? text;
  const pairs = text.split(',').map((pair) => {
    const [key = '', ...value] = pair.split(':');
    return [key.trim(), value.join(':').trim()];
  });
  return Object.fromEntries(pairs);
}

/** Ironic takes capabilities as a mapping, as the JSON text of one, or as `boot_mode:uefi,secure_boot:true`. */
export const capabilitiesOf = (part: Part): Part => part.decode(parseCapabilities);

/** Each setting comes from the first of the places that has it. */
export function bootModeOf(raw: RawEntry, ...places: Part[]): string | undefined {
  const setting = (key: string): Part | undefined => places.map((place) => place.anyOf(key)).find(({ isSet }) => isSet);
  const [mode, secure] = [setting('boot_mode'), setting('secure_boot')];
  const bootMode = mode && valueOf(raw, mode, readBootMode);
  // Secure boot is a part of UEFI, so beside the mode `bios` it stays unused.
  return bootMode !== 'legacy' && secure && flagOf(raw, secure) ? 'UEFISecureBoot' : bootMode;
}

/** Metal3's name for each of Ironic's hints that picks out one disk. */
const IDENTIFIERS = new Map([
  ['name', 'deviceName'],
  ['by_path', 'deviceName'],
  ['serial', 'serialNumber'],
  ['wwn', 'wwn'],
  ['wwn_with_extension', 'wwnWithExtension'],
  ['hctl', 'hctl'],
]);
const OTHERS = new Map([
  ['wwn_vendor_extension', 'wwnVendorExtension'],
  ['model', 'model'],
  ['vendor', 'vendor'],
]);

/** One hint as Metal3 has it, if Metal3 has the operator: `<in>` for a model or vendor, `>=` for a size, else equality. */
function hintOf(key: string, text: string): [name: string, value: unknown] | undefined {
  const [, operator = '', value = ''] = /^(s?[=!<>]=|s?[<>]|=)?\s*(.*)$/s.exec(text.replace(/^<in>\s*/, '')) ?? [];
  if (/<(or|in|all-in|range-in)>/.test(value) || /^(or|all-in|range-in)>/.test(value)) return undefined;
  if (key === 'size')
    return /^(>=|=)$/.test(operator) && /^\d+$/.test(value) ? ['minSizeGigabytes', Number(value)] : undefined;
  if (!/^(s?==)?$/.test(operator) || (text.startsWith('<in>') && key !== 'model' && key !== 'vendor')) return undefined;
  if (key === 'rotational') return isFlag(value) ? [key, readFlag(value)] : undefined;
  const name = IDENTIFIERS.get(key) ?? OTHERS.get(key);
  return name === undefined ? undefined : [name, value];
}

/** Ironic's `root_device`. A host is kept from claims if Metal3's hints could choose another disk than Ironic's did. */
export function rootDeviceOf(raw: RawEntry, part: Part, findings: Findings): Fields | undefined {
  const hints: Fields = {};
  const lost: string[] = [];
  let isIdentified = false;
  for (const [key, hint] of mappingOf(raw, part).fields()) {
    if (!hint.isSet) continue;
    const text = String(hint.peek()).trim();
    const [name, value] = (typeof hint.peek() !== 'object' && hintOf(key, text)) || [];
    if (name !== undefined && !(name in hints)) {
      hints[name] = value;
      isIdentified ||= IDENTIFIERS.has(key);
      hint.take();
      continue;
    }
    lost.push(`${key}: ${text}`.slice(0, 80));
    const exactSize = key === 'size' ? /^(?:== ?)?(\d+)$/.exec(text)?.[1] : undefined;
    if (exactSize) hints.minSizeGigabytes = Number(exactSize);
  }
  if (lost.length > 0 && !isIdentified) {
    raw.maintenance = `Metal3 has no root device hint like ${lost.join(', ')}; check metal3.rootDeviceHints before it is installed`;
    findings.noteHost(raw, 'Metal3 cannot say what the root device hints say, so a new host arrives in maintenance');
  }
  return Object.keys(hints).length > 0 ? hints : undefined;
}
