import { failedPrecondition } from '#contracts';
import { someOf } from '../model/lookup.js';
import type { Rules } from '../model/rule.js';
import { forceRelease } from './forced-release.js';
import { chosenHosts, oneHost, outcomeOf, showSelection } from './selection.js';
import { checkNotTaken } from './tasks.js';
import { showHostById } from './views.js';

export const lifecycleRules = {
  'hosts.release': {
    about: 'host',
    *decide(state, input, context) {
      const { id, name, holding, state: hostState } = oneHost(state, input);
      if (!holding) return id;
      if (hostState !== 'Releasing')
        throw failedPrecondition(`${name} is Bound; release its claim, or replace it there`);
      const claim = state.claims.of(holding.claimId);
      yield* forceRelease(
        claim,
        claim.bindings.filter(({ hostId }) => hostId === id),
        { reason: input.reason },
        context,
      );
      return id;
    },
    show: showHostById,
  },
  'hosts.retire': {
    about: 'host',
    *decide(state, input, { now }) {
      const hosts = chosenHosts(state, input);
      const held = hosts.filter(({ holding }) => holding).map(({ name }) => name);
      if (held.length === 1) throw failedPrecondition(`${held[0]} is held by a claim; release or replace it first`);
      if (held.length > 1)
        throw failedPrecondition(`${someOf(held)} are held by claims; release or replace them first`);
      for (const host of hosts) {
        // Under a new record, a second program could be started on the machine.
        checkNotTaken(host, undefined, now);
        if (host.state !== 'Retired') yield { type: 'HostRetired', data: { hostId: host.id, reason: input.reason } };
      }
      return outcomeOf(
        hosts.map(({ id }) => state.hosts.of(id)),
        input,
      );
    },
    show: showHostById,
    showFromEvents: showSelection,
  },
} satisfies Rules;
