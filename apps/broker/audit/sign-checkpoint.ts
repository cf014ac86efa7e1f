import { QueryHandler } from '@nestjs/cqrs';
import { Ledger, takeCheckpoint } from '#ledger';
import { type Answer, type Handler, Request } from '../requests/request.js';
import { InjectSettings, type Settings } from '../settings/settings.js';

export class SignCheckpoint extends Request<'audit.checkpoint'> {}

/** The key is the broker's alone: whoever can rewrite the database still cannot sign for it. */
@QueryHandler(SignCheckpoint)
export class SignCheckpointHandler implements Handler<SignCheckpoint> {
  constructor(
    private readonly ledger: Ledger,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  execute({ caller }: SignCheckpoint): Answer<'audit.checkpoint'> {
    return takeCheckpoint(this.ledger, caller, this.settings.keys.checkpointKey);
  }
}
