import type { HostSpec, HostState } from '#contracts';

export interface HoldingRow {
  host_id: string;
  from_position: number;
  from_at: string;
  claim_id: string;
  tenant_id: string;
  pool_id: string;
  releasing_position: number | null;
  releasing_at: string | null;
  until_position: number | null;
  until_at: string | null;
  state_after: HostState | null;
  /** Metal3 removed the disks' metadata before the host was released. */
  cleaned: boolean | null;
  /** The last version of the BMC's credentials that the holder could read. */
  exposed_credentials: number | null;
}

export type Machine = Pick<HostSpec, 'bmc' | 'bootMACAddress' | 'macAddresses' | 'hardware'> & {
  /** The serial number in its root device hints. */
  rootDisk?: string;
};

export interface DescriptionRow {
  host_id: string;
  position: number;
  at: string;
  name: string;
  pool_id: string;
  retired: boolean;
  labels: Record<string, string>;
  machine: Machine;
}
