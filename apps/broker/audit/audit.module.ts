import { Module, type Type } from '@nestjs/common';
import { askAudit, Ledger, type Question, questions } from '#ledger';
import { HistoryTurns } from '../requests/history-turns.js';
import { type Answer, type Handler, Handles, type Request } from '../requests/request.js';
import { SignCheckpoint } from './sign-checkpoint.js';

function handlerOf<N extends Question>(question: N): Type<Handler<N>> {
  @Handles(question)
  class AskAudit {
    constructor(
      private readonly ledger: Ledger,
      private readonly turns: HistoryTurns,
    ) {}

    execute({ caller, input }: Request<N>): Answer<N> {
      return this.turns.take(caller, () => askAudit(this.ledger, caller, question, input));
    }
  }
  return AskAudit;
}

@Module({ providers: [...questions.map(handlerOf), SignCheckpoint] })
export class AuditModule {}
