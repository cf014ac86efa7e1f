import { QueryHandler } from '@nestjs/cqrs';
import { Ledger, listClaims } from '#ledger';
import { HistoryLimiter } from '../requests/history-limiter.js';
import { type Answer, type Handler, Request } from '../requests/request.js';

export class ListClaims extends Request<'claims.list'> {}

/** Released claims are in Postgres only, so no view of the live state can list them. */
@QueryHandler(ListClaims)
export class ListClaimsHandler implements Handler<ListClaims> {
  constructor(
    private readonly ledger: Ledger,
    private readonly history: HistoryLimiter,
  ) {}

  execute({ caller, input }: ListClaims): Answer<'claims.list'> {
    const list = (): Answer<'claims.list'> => listClaims(this.ledger, caller, input);
    return input.phase === 'Released' ? this.history.run(caller, list) : list();
  }
}
