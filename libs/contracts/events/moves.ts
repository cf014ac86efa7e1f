import { z } from 'zod';
import { Place } from '../resources/tenancy.js';
import { Id } from '../values.js';
import { event } from './event.js';

const claimId = Id;
const moveId = Id;
const reason = z.string();
const objectUid = z.string();

export const moveEvents = {
  ClaimOpenedForMove: event({
    meaning: 'clusterctl may carry the claim away',
    data: { claimId },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimClosedForMove: event({
    meaning: 'The claim stays where it is',
    data: { claimId, reason: reason.optional() },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  ClaimMoved: event({
    meaning: 'The cluster that clusterctl carried the claim to adopted it',
    data: { claimId, to: Place, objectUid },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'move',
  }),
  ClaimArrived: event({
    meaning: 'The target of a move shows the claim',
    data: { claimId, place: Place, objectUid },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  MoveStarted: event({
    meaning: "A namespace's claims were paused, and its target was told of them",
    data: {
      moveId,
      tenantId: Id,
      from: Place,
      to: Place,
      claimIds: z.array(Id),
      classIds: z.array(Id).describe('The classes that change their home'),
      copiedClassIds: z.array(Id),
    },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
  MoveSwitched: event({
    meaning: 'The target has everything, and is now the home of the claims',
    data: { moveId },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'move',
  }),
  MoveFinished: event({
    meaning: 'The source is clear, and the claims resume',
    data: {
      moveId,
      reason: reason.optional().describe('An admin finished it without the source'),
    },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'move',
  }),
  MoveAborted: event({
    meaning: 'The claims resume in the source, and the target removes its copies',
    data: {
      moveId,
      reason: reason.optional(),
    },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'none',
  }),
};
