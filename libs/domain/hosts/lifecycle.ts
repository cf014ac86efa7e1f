import { failedPrecondition } from '#contracts';
import { someOf } from '../model/lookup.js';
import type { Rules } from '../model/rule.js';
import { chosenHosts, oneHost, outcomeOf, showSelection } from './selection.js';
import { checkNotTaken } from './tasks.js';
import { showHostById } from './views.js';

export const lifecycleRules = {
  'hosts.release': {
    about: 'host',
    *decide(state, input) {
      const { id, name, holding, state: hostState } = oneHost(state, input);
      if (!holding) return id;
      if (hostState !== 'Releasing')
        throw failedPrecondition(`${name} is Bound; release its claim, or replace it there`);
      yield { type: 'ReleaseForced', data: { claimId: holding.claimId, hostIds: [id], reason: input.reason } };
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
      return outcomeOf(hosts, input);
    },
    show: showHostById,
    showFromEvents: showSelection,
  },
} satisfies Rules;
