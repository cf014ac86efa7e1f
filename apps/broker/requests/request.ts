import type { Type } from '@nestjs/common';
import { CommandHandler, QueryHandler } from '@nestjs/cqrs';
import { type Input, type OperationName, operationNames, operations, type Output, type Reply } from '#contracts';
import type { Caller } from '#ledger';

/** What travels on the command and query buses. The input is parsed, and the caller's name is established. */
export class Request<N extends OperationName> {
  constructor(
    readonly caller: Caller,
    readonly input: Input<N>,
    /** Of a long poll whose transport can tell that its caller has gone. */
    readonly signal?: AbortSignal,
  ) {}
}

export type Answer<N extends OperationName> = Promise<Reply<Output<N>>>;

/** A handler reaches the Ledger as `request.caller` before it does anything else: that is the binding permission check. */
export interface Handler<N extends OperationName> {
  execute(request: Request<N>): Answer<N>;
}

type RequestClass = typeof Request<OperationName>;

/** The buses dispatch by class, so each operation has one, under its own name. */
const classes = new Map(
  operationNames.map((name): [OperationName, RequestClass] => [
    name,
    Object.defineProperty(class extends Request<OperationName> {}, 'name', { value: name }),
  ]),
);

export const requestClass = (name: OperationName): RequestClass => classes.get(name)!;

const written = new Set<OperationName>();

export const hasWrittenHandler = (name: OperationName): boolean => written.has(name);

export const bindToBus = (name: OperationName): ClassDecorator =>
  operations[name].kind === 'command' ? CommandHandler(requestClass(name)) : QueryHandler(requestClass(name));

/**
 * Makes a provider the handler of an operation that does I/O. A plain rule or view needs none.
 *
 *     @Handles('claims.list')
 *     export class ListClaims {
 *       constructor(private readonly ledger: Ledger) {}
 *       execute({ caller, input }: Request<'claims.list'>): Answer<'claims.list'> { … }
 *     }
 */
export const Handles =
  <N extends OperationName>(name: N) =>
  (handler: Type<Handler<N>>): void => {
    written.add(name);
    bindToBus(name)(handler);
  };
