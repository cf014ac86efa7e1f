import { Ledger } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';

/** Released claims have left memory, so the view alone cannot list them. */
@Handles('claims.list')
export class ListClaims {
  constructor(private readonly ledger: Ledger) {}

  execute({ caller, input }: Request<'claims.list'>): Answer<'claims.list'> {
    return this.ledger.listClaims(caller, input);
  }
}
