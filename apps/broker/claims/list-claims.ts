import { Ledger } from '#ledger';
import { HistoryTurns } from '../requests/history-turns.js';
import { type Answer, Handles, type Request } from '../requests/request.js';

/** Released claims have left memory, so the view alone cannot list them. */
@Handles('claims.list')
export class ListClaims {
  constructor(
    private readonly ledger: Ledger,
    private readonly turns: HistoryTurns,
  ) {}

  execute({ caller, input }: Request<'claims.list'>): Answer<'claims.list'> {
    const list = (): Answer<'claims.list'> => this.ledger.listClaims(caller, input);
    return input.phase === 'Released' ? this.turns.take(caller, list) : list();
  }
}
