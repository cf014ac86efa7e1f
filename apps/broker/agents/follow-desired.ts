import { Ledger } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { LongPolls } from '../watches/long-polls.js';
import { AgentPresence } from './agent-presence.js';

@Handles('agents.desired')
export class FollowDesired {
  constructor(
    private readonly ledger: Ledger,
    private readonly polls: LongPolls,
    private readonly presence: AgentPresence,
  ) {}

  execute(request: Request<'agents.desired'>): Answer<'agents.desired'> {
    const { caller, input } = request;
    let { setupPosition } = input;
    let heard = false;
    return this.polls.poll(request, input.waitMs ?? 0, async () => {
      const { result, position } = await this.ledger.query(caller, 'agents.desired', input);
      const { principals, clusters } = this.ledger.peek();
      const own = principals.withKey(caller.principal)?.clusterId;
      // Only the request's arrival is a sign of life, and an admin's is none.
      if (own && !heard) this.presence.heard(own);
      heard = true;
      setupPosition ??= result.setupPosition;
      const found = result.claims.length > 0 || result.setupPosition !== setupPosition;
      return { result, position, found, subject: own ?? clusters.withKey(input.cluster ?? '')?.id };
    });
  }
}
