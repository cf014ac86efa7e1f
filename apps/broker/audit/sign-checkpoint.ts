import { Ledger, takeCheckpoint } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { InjectSettings, type Settings } from '../settings/settings.js';

/** The key is the broker's alone: whoever can rewrite the database still cannot sign for it. */
@Handles('audit.checkpoint')
export class SignCheckpoint {
  constructor(
    private readonly ledger: Ledger,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  execute({ caller }: Request<'audit.checkpoint'>): Answer<'audit.checkpoint'> {
    return takeCheckpoint(this.ledger, caller, this.settings.keys.checkpointKey);
  }
}
