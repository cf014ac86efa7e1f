import { LabelKey } from '#contracts';
import { plainKey, trimmed } from '../values/text.js';
import { type Cell, rawText, type Row } from './cells.js';

/** Each field that a column can fill, with the titles that it goes by besides its own name. Earlier titles win. */
const TITLES = {
  name: 'hostname host nodename node servername server machinename machine devicename device fqdn',
  pool: '',
  state: 'status',
  provisioningState: 'provisionstate',
  inUse: 'used allocated',
  user: 'tenant instanceuuid allocationuuid consumer assignedto usedby allocatedto lessee',
  maintenance: '',
  quarantine: '',
  'bmc.address':
    'bmc bmcurl bmcip bmcipaddress bmchost bmchostname oobip oobaddress oob ipmi ipmiip ipmiaddress ipmiipaddress ' +
    'ipmihost idrac idracip idracaddress ilo iloip iloaddress redfish redfishurl redfishaddress',
  'bmc.scheme': 'bmcprotocol bmcdriver bmctype',
  'bmc.port': 'ipmiport',
  'bmc.credentialsName': 'credentialsname secretname',
  'bmc.credentialsVersion': '',
  'bmc.aliases': '',
  'bmc.network': '',
  'bmc.gateway': '',
  'bmc.allowUnresolved': '',
  'bmc.bridge': '',
  username: 'bmcusername bmcuser ipmiusername ipmiuser idracusername idracuser ilousername ilouser redfishusername',
  password: 'bmcpassword bmcpass ipmipassword ipmipass idracpassword ilopassword redfishpassword',
  bootMACAddress:
    'bootmac pxemac pxemacaddress adminmac provisioningmac mac macaddress macaddr mac1 nicmac nic1mac eth0mac',
  macAddresses: 'macs othermacs mac2 mac3 mac4 nic2mac eth1mac',
  labels: '',
  annotations: '',
  'hardware.arch': 'arch architecture cpuarch',
  'hardware.cpus': 'cpus cpucount vcpus threads cores cpucores cpu',
  'hardware.gpus': 'gpus gpucount gpu',
  memory: 'ram mem',
  memoryMiB: 'hardwarememorymib memorymb rammib rammb memmib memmb',
  memoryGiB: 'memorygb ramgib ramgb memgib memgb',
  memoryTiB: 'memorytb ramtib ramtb',
  disk: 'disksize storage diskcapacity',
  diskGiB: 'hardwarediskgib disksizegib storagegib localgb',
  diskGB: 'disksizegb storagegb',
  diskTB: 'disksizetb storagetb',
  diskTiB: 'disksizetib storagetib',
  'hardware.serial': 'serial serialnumber serialno sn servicetag',
  'hardware.diskSerials': 'diskserials diskserial diskserialnumber diskserialnumbers driveserial driveserials',
  'hardware.vendor': 'vendor manufacturer make bmcvendor',
  'hardware.model': 'model devicetype productname',
  metal3: '',
  hostSource: '',
  bootMode: '',
  rootDevice: 'rootdisk installdisk',
};

export type Field = keyof typeof TITLES;
export type Target = Field | `labels.${string}` | `annotations.${string}`;

const LABEL_TITLES = ['rack', 'site', 'region', 'zone', 'location', 'room', 'row', 'datacenter', 'role'];

const KNOWN = new Map<string, Target>([
  ...Object.entries(TITLES).flatMap(([field, titles]) =>
    // A bare "user" is as likely the BMC's as the machine's.
    [field === 'user' ? '' : plainKey(field), ...titles.split(' ')]
      .filter(Boolean)
      .map((title) => [title, field as Field] as const),
  ),
  ...LABEL_TITLES.map((title) => [title, `labels.${title}`] as const),
  ['devicerole', 'labels.role'],
]);
const RANKS = [...KNOWN.keys()];

/** Fields that several columns may add to. */
const SHARED = new Set<Target>([
  'macAddresses',
  'hardware.diskSerials',
  'state',
  'user',
  'inUse',
  'labels',
  'annotations',
]);

/** These show use, so a host would be imported as free if such a cell were cut off or passed over. */
export const STATUS_TARGETS = new Set<Target | undefined>(['state', 'provisioningState', 'inUse', 'user']);

const looksSecret = (title: string): boolean => /pass(w|$)|pwd|kennwort/.test(plainKey(title));

function targetNamed(name: string): Target | undefined {
  const [, group, key = ''] = /^(label|annotation)s? ?[.:] ?(.+)$/i.exec(name) ?? [];
  if (!group) return KNOWN.get(plainKey(name));
  return LabelKey.safeParse(key).success ? (`${group.toLowerCase()}s.${key}` as Target) : undefined;
}

/** Why a `--map` cannot be used, if it cannot. */
export function checkColumnMap(map: Record<string, string>): string | undefined {
  for (const [title, field] of Object.entries(map)) {
    if (field === '-' || field === 'user') continue;
    const target = targetNamed(field);
    if (!target)
      return `${field} is not a field. They are: ${Object.keys(TITLES).join(', ')}, labels.KEY, annotations.KEY, and - for none`;
    if (looksSecret(title) && target !== 'password')
      return `column ${title} seems to hold passwords, so it can only be mapped to password`;
  }
  return undefined;
}

export interface Column {
  index: number;
  title: string;
  target: Target | undefined;
  /** Its title alone suggests the target: it names no field, and no `--map` does. */
  isDerived: boolean;
}

export function columnsOf(cells: readonly Cell[], map: Record<string, string>): Column[] {
  const mapped = new Map(Object.entries(map).map(([title, field]) => [plainKey(title), field]));
  const titles = cells.map((cell) => trimmed(rawText(cell)));
  const isNetBox = titles.some((title) => plainKey(title) === 'manufacturer');
  // In Ironic's list an owner is a project that may be using the node. Elsewhere it is whoever looks after it.
  const isIronic = titles.some((title) => targetNamed(title) === 'provisioningState');
  const columns = titles.map((title, index) => {
    const key = plainKey(title);
    const field = mapped.get(key);
    if (field !== undefined)
      return { index, title, target: field === 'user' ? field : targetNamed(field), rank: -1 } as const;
    const target =
      isNetBox && key === 'type' ? 'hardware.model' : isIronic && key === 'owner' ? 'user' : targetNamed(title);
    return { index, title, target, rank: KNOWN.has(key) ? RANKS.indexOf(key) : RANKS.length } as const;
  });
  // Of "Name" and "Host", the second is left out. Two of one title both stay, and must then agree.
  const best = new Map<Target | undefined, number>();
  for (const { target, rank } of columns) best.set(target, Math.min(rank, best.get(target) ?? Infinity));
  return columns.map(({ index, title, target, rank }) => ({
    index,
    title,
    isDerived: rank >= 0 && rank < RANKS.length,
    target: target && (SHARED.has(target) || rank === best.get(target)) ? target : undefined,
  }));
}

export const HEADER_WITHIN = 50;

export interface Header {
  row: Row;
  columns: Column[];
  known: number;
}

/** The row that names the most known columns, the hosts' names among them. What stands above it is a title. */
export function findHeader(rows: readonly Row[], map: Record<string, string> = {}): Header | undefined {
  let best: Header | undefined;
  for (const row of rows.slice(0, HEADER_WITHIN)) {
    const columns = columnsOf(row.cells, map);
    const known = columns.filter(({ target }) => target).length;
    if (known > (best?.known ?? 0) && columns.some(({ target }) => target === 'name')) best = { row, columns, known };
  }
  return best;
}
