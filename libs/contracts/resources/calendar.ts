import { z } from 'zod';
import { DnsLabel, Id, ShortName, Time } from '../values.js';
import { Minimum } from './host.js';

const Counts = z.array(z.int());

/** Each list has one count for each bucket of time. `free`, `taken` and `own` add up to `hosts`. */
export const CalendarRow = z.object({
  value: z.string().optional().describe("The label's value; absent for hosts without it, and for the whole pool"),
  hosts: z.int(),
  free: Counts.describe('Hosts that a booking could have for the whole bucket'),
  taken: Counts,
  own: Counts.optional().describe('For a tenant: hosts that it holds or has booked'),
  booked: Counts.optional().describe('For staff: the part of taken that is set aside for a claim'),
  maintenance: Counts.optional().describe('For staff: the part of taken that is, or will be, in maintenance'),
});
export type CalendarRow = z.infer<typeof CalendarRow>;

export const CalendarBooking = z.object({
  id: Id,
  tenant: DnsLabel,
  name: ShortName,
  count: z.int(),
  startAt: Time,
  until: Time,
  atRisk: z.boolean(),
});
export type CalendarBooking = z.infer<typeof CalendarBooking>;

const HostCounts = z.object({ hosts: z.int(), free: z.int().describe('Those that nobody holds now') });

export const LabelCounts = z.object({
  label: z.string(),
  valueCount: z.int(),
  values: z.array(HostCounts.extend({ value: z.string() })).describe('The 50 that most hosts have'),
});
export type LabelCounts = z.infer<typeof LabelCounts>;

export const HardwareCounts = HostCounts.extend({ hardware: Minimum });
export type HardwareCounts = z.infer<typeof HardwareCounts>;
