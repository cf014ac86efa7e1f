import { QueryHandler } from '@nestjs/cqrs';
import { Ledger, listMoves } from '#ledger';
import { HistoryLimiter } from '../requests/history-limiter.js';
import { type Answer, type Handler, Request } from '../requests/request.js';

export class ListMoves extends Request<'moves.list'> {}

/** A move that has ended is in Postgres only. */
@QueryHandler(ListMoves)
export class ListMovesHandler implements Handler<ListMoves> {
  constructor(
    private readonly ledger: Ledger,
    private readonly history: HistoryLimiter,
  ) {}

  execute({ caller, input }: ListMoves): Answer<'moves.list'> {
    return this.history.run(caller, () => listMoves(this.ledger, caller, input));
  }
}
