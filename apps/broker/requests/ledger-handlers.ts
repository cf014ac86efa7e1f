import { CommandHandler, QueryHandler } from '@nestjs/cqrs';
import type { OperationName, Reply } from '#contracts';
import { isRuleName, isViewName, type RuleInput, type RuleName } from '#domain';
import { Ledger } from '#ledger';
import { Request } from './request.js';

// An input was parsed for its own operation. The compiler cannot follow that through a union of names, hence the casts.

/** A command that needs no I/O besides the ledger's. */
export class RunRule extends Request<OperationName> {}

@CommandHandler(RunRule)
export class RunRuleHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ operation, caller, input }: RunRule): Promise<Reply<unknown>> {
    if (!isRuleName(operation)) throw new Error(`${operation} has neither a rule nor a handler`);
    return this.ledger.execute<RuleName>(caller, operation, input as RuleInput<RuleName>);
  }
}

/** A query that is answered from the live state alone. */
export class ReadView extends Request<OperationName> {}

@QueryHandler(ReadView)
export class ReadViewHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ operation, caller, input }: ReadView): Promise<Reply<unknown>> {
    if (!isViewName(operation)) throw new Error(`${operation} has neither a view nor a handler`);
    return this.ledger.query(caller, operation, input as never);
  }
}
