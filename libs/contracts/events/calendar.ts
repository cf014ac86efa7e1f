import { z } from 'zod';
import { Id, Time } from '../values.js';
import { event } from './event.js';

const claimId = Id;
const reason = z.string();

export const calendarEvents = {
  ClaimHostsReserved: event({
    meaning: 'These hosts are set aside for a booking, or for a claim that pre-empts, in place of any before',
    data: {
      claimId,
      hostIds: z.array(Id),
      from: Time,
      until: Time.optional(),
      noticeAt: Time.optional().describe('When pre-emptible claims on them get their notice; absent if that is now'),
    },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  ClaimAtRisk: event({
    meaning: 'A booking no longer fits',
    data: { claimId, reason },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimNoLongerAtRisk: event({
    meaning: 'A booking fits again',
    data: { claimId },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimBookingStarted: event({
    meaning: "A booking's start has come, and it is first in line",
    data: { claimId },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimPreempting: event({
    meaning: 'A pre-emptible claim got its notice',
    data: { claimId, preemptAt: Time },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimPreemptionWithdrawn: event({
    meaning: 'Its hosts are no longer needed',
    data: { claimId },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  HostMaintenancePlanned: event({
    meaning: 'A maintenance will start by itself, and no lease or booking is granted across it',
    data: {
      hostId: Id,
      blockId: Id.describe('Of the block that it will be'),
      reason,
      scope: z.string().optional(),
      from: Time,
      until: Time.optional(),
    },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
};
