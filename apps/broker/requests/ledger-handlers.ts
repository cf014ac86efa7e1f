import { Injectable, type Type } from '@nestjs/common';
import { type OperationName, operationNames, type Reply } from '#contracts';
import { isRuleName, isViewName, type RuleInput, type RuleName } from '#domain';
import { Ledger } from '#ledger';
import { bindToBus, hasWrittenHandler, type Request } from './request.js';

type Run = (ledger: Ledger, request: Request<OperationName>) => Promise<Reply<unknown>>;

/** The input was parsed for this very name, which the compiler cannot follow through the table. */
function runOf(name: OperationName): Run | undefined {
  if (isRuleName(name)) {
    return (ledger, { caller, input }) => ledger.execute<RuleName>(caller, name, input as RuleInput<RuleName>);
  }
  if (isViewName(name)) return (ledger, { caller, input }) => ledger.query(caller, name, input as never);
  return undefined;
}

function handlerOf(name: OperationName, run: Run): Type {
  @Injectable()
  class LedgerHandler {
    constructor(private readonly ledger: Ledger) {}

    execute(request: Request<OperationName>): Promise<Reply<unknown>> {
      return run(this.ledger, request);
    }
  }
  bindToBus(name)(LedgerHandler);
  return LedgerHandler;
}

/** A handler for each rule and view that has none written for it. */
export const ledgerHandlers = (): Type[] =>
  operationNames.flatMap((name) => {
    const run = hasWrittenHandler(name) ? undefined : runOf(name);
    return run ? [handlerOf(name, run)] : [];
  });
