import { QueryHandler } from '@nestjs/cqrs';
import { askAudit, Ledger, type Question } from '#ledger';
import { HistoryLimiter } from '../requests/history-limiter.js';
import { type Answer, type Handler, Request } from '../requests/request.js';

export class AskAudit extends Request<Question> {}

@QueryHandler(AskAudit)
export class AskAuditHandler implements Handler<AskAudit> {
  constructor(
    private readonly ledger: Ledger,
    private readonly history: HistoryLimiter,
  ) {}

  execute({ operation, caller, input }: AskAudit): Answer<Question> {
    return this.history.run(caller, () => askAudit(this.ledger, caller, operation, input));
  }
}
