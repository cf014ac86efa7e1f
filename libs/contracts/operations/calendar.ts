import { z } from 'zod';
import { CalendarBooking, CalendarRow, HardwareCounts, LabelCounts } from '../resources/calendar.js';
import { DnsLabel, LabelKey, Time } from '../values.js';
import { listOf, paging, query, ref } from './operation.js';

const roles = ['operator', 'auditor', 'tenant'] as const;

export const calendarOperations = {
  'pools.calendar': query({
    summary: "Count a pool's free and taken hosts over time, for each value of a label",
    route: 'GET /v1/pools/{ref}/calendar',
    roles,
    input: {
      ...ref,
      since: Time.optional().describe('Defaults to now, and a time in the past means now'),
      until: Time.optional().describe('Defaults to 14 days after since'),
      label: LabelKey.optional().describe('Defaults to rack'),
      ...paging,
    },
    output: listOf(CalendarRow).extend({
      pool: DnsLabel,
      label: LabelKey,
      since: Time,
      until: Time,
      step: z.string().describe('The length of a bucket; until may cut the last one short'),
      starts: z.array(Time).describe('When each bucket begins'),
      total: CalendarRow,
      bookings: z.array(CalendarBooking).describe('The first 100 that have yet to bind; for a tenant, its own'),
      bookingCount: z.int(),
    }),
  }),
  'pools.inventory': query({
    summary: "Count a pool's hosts by label and by hardware, to show what a claim can select on",
    route: 'GET /v1/pools/{ref}/inventory',
    roles,
    input: { ...ref, ...paging },
    output: listOf(LabelCounts).extend({
      pool: DnsLabel,
      hosts: z.int(),
      hardware: z.array(HardwareCounts).describe('The 100 kinds that most hosts have'),
      hardwareCount: z.int(),
    }),
  }),
};
