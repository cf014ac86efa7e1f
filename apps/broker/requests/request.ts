import type { Input, OperationName, Output, Reply } from '#contracts';
import type { Caller } from '#ledger';

/** A message on the command or query bus. The buses dispatch by class, so each handler has a subclass of its own. */
export abstract class Request<N extends OperationName> {
  constructor(
    readonly operation: N,
    /** Authenticated, but not yet authorized: a handler must first call the Ledger as this caller, which checks it. */
    readonly caller: Caller,
    readonly input: Input<N>,
    /** Aborts a long poll whose caller has disconnected. Only HTTP can tell. */
    readonly signal?: AbortSignal,
  ) {}
}

export type Answer<N extends OperationName> = Promise<Reply<Output<N>>>;

export interface Handler<R extends Request<OperationName>> {
  execute(request: R): Answer<R['operation']>;
}

export type RequestClass<N extends OperationName> = new (
  operation: N,
  caller: Caller,
  input: Input<N>,
  signal?: AbortSignal,
) => Request<OperationName>;

/** The message of each operation that has a handler of its own. */
export type RequestClasses = { readonly [N in OperationName]?: RequestClass<N> };

export const REQUEST_CLASSES = Symbol('request classes');
