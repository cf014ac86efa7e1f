import { fleetStatus } from '#domain';
import { Ledger } from '#ledger';
import { AgentPresence } from '../agents/agent-presence.js';
import { type Answer, Handles, type Request } from '../requests/request.js';

@Handles('fleet.status')
export class ShowFleetStatus {
  constructor(
    private readonly ledger: Ledger,
    private readonly presence: AgentPresence,
  ) {}

  execute({ caller }: Request<'fleet.status'>): Answer<'fleet.status'> {
    return this.ledger.read(caller, 'fleet.status', (state, context) => fleetStatus(state, context, this.presence));
  }
}
