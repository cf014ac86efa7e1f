import { z } from 'zod';
import { DnsLabel, DnsName, Time } from '../values.js';

const ADDRESS_LENGTH = 512;
const MAC_LENGTH = 64;

/** A BareMetalHost and the machine that it names. With another address or MAC it is another of these. */
export const NamedMachine = z.strictObject({
  namespace: DnsLabel,
  name: DnsName,
  bmcAddress: z
    .string()
    .max(ADDRESS_LENGTH)
    .regex(/^[ !"$->A-~]*$/, 'must be printable ASCII, with no user, password or query')
    .optional(),
  bootMACAddress: z
    .string()
    .max(MAC_LENGTH)
    .regex(/^[ -~]*$/, 'must be printable ASCII')
    .optional(),
});
export type NamedMachine = z.infer<typeof NamedMachine>;

const printable = (text: string, length: number): string | undefined =>
  text
    .trim()
    .replace(/[^ -~]/g, '*')
    .slice(0, length) || undefined;

/** What may be said to the ledger of a BareMetalHost's address and MAC: a user, a password and a query are left out. */
export const machineOf = (
  bmcAddress = '',
  bootMACAddress = '',
): Pick<NamedMachine, 'bmcAddress' | 'bootMACAddress'> => ({
  bmcAddress: printable(bmcAddress.replace(/^([^:/@]*:\/\/)?[^]*@/, '$1').replace(/[?#][^]*/, ''), ADDRESS_LENGTH),
  bootMACAddress: printable(bootMACAddress, MAC_LENGTH),
});

export const Control = z
  .enum(['active', 'paused', 'detached'])
  .describe("Whether Metal3 drives it. It is also paused while all its namespace's Clusters are");
export type Control = z.infer<typeof Control>;

export const SeenHost = NamedMachine.extend({ control: Control, inUse: z.boolean() });
export type SeenHost = z.infer<typeof SeenHost>;

export const ForeignHost = SeenHost.extend({
  admission: z
    .enum(['recent', 'overdue'])
    .optional()
    .describe('The webhook let this in, and no report has confirmed it. If it is overdue, report it as seen or gone'),
});
export type ForeignHost = z.infer<typeof ForeignHost>;

export const DriftKind = z
  .enum(['ForeignHost', 'DuplicateHost', 'RefusedHost', 'TooManyForeignHosts'])
  .describe(
    'ForeignHost: it names a host that the ledger has not placed there. DuplicateHost: another names the same machine. ' +
      'RefusedHost: the webhook refused it in the last hour. TooManyForeignHosts: the namespace is at a limit',
  );
export type DriftKind = z.infer<typeof DriftKind>;

export const Drift = z.object({
  kind: DriftKind,
  cluster: DnsLabel,
  namespace: DnsLabel,
  name: z.string().describe('Of the BareMetalHost; empty if it is about the whole namespace'),
  host: DnsName.optional().describe("The ledger's host that it names"),
  inUse: z.boolean().optional(),
  since: Time.optional(),
  message: z.string(),
  command: z.string().describe('The next step. It changes nothing'),
});
export type Drift = z.infer<typeof Drift>;
