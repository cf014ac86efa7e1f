import { type Head, HostledgerError, type Input, type OperationName, operations, type Output } from '#contracts';
import type { Parts } from '../leading/parts.js';

/** How old the broker's last word may be when the cluster is written to. */
const FRESH_MS = 250;

type AgentOperation = Exclude<Extract<OperationName, `agents.${string}`>, 'agents.connect'>;

/** The broker has heard the request and said no, so sending it again at once is of no use. */
export const isRefusal = (error: unknown): error is HostledgerError =>
  error instanceof HostledgerError &&
  ['Invalid', 'Forbidden', 'NotFound', 'Conflict', 'FailedPrecondition'].includes(error.code);

/** The agent's standing with the broker: its epoch, and whether the ledger can be trusted. */
export class Session {
  onHold = false;
  /** Where the feed has come to. */
  cursor: string | undefined;
  readonly signal: AbortSignal;
  #epoch = 0;
  #confirmedAt = -Infinity;
  #confirming: Promise<void> | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly kept: { seen: Head | undefined },
    private readonly term: AbortController,
  ) {
    this.signal = term.signal;
  }

  get position(): number {
    return this.kept.seen?.position ?? 0;
  }

  async connect(clusterUid: string): Promise<void> {
    const input = { instance: crypto.randomUUID(), clusterUid, seen: this.kept.seen };
    const { cluster, epoch } = await this.parts.client.agents.connect(input, { signal: this.signal });
    this.#epoch = epoch;
    this.parts.log.info({ cluster, epoch }, 'active');
  }

  /**
   * Ends the term if the broker has given the cluster to another agent, or has left a command unanswered: a frozen
   * replica could carry that out at any later time, such as for an object that is gone, unless its epoch is over.
   */
  async call<N extends AgentOperation>(name: N, input: Omit<Input<N>, 'epoch'>): Promise<Output<N>> {
    const whole = { ...input, epoch: this.#epoch } as Input<N>;
    let isUnanswered = false;
    const onRetry = ({ code }: HostledgerError): void => {
      isUnanswered ||= code === 'Unavailable';
      this.#confirmedAt = -Infinity;
    };
    try {
      return (await this.parts.client.request(name, whole, { signal: this.signal, onRetry })).result;
    } catch (error) {
      if (error instanceof HostledgerError) {
        // The broker keeps no refusal, so one that answers a repeat says nothing of the earlier copy.
        isUnanswered ||= error.code === 'Unavailable';
        if (error.details.superseded || (isUnanswered && operations[name].kind === 'command')) {
          this.term.abort(new Error(error.message));
        }
      }
      this.signal.throwIfAborted();
      throw error;
    }
  }

  /** For a request that changes the ledger, or whose answer the cluster is changed on. A refusal is returned. */
  async ask<N extends AgentOperation>(name: N, input: Omit<Input<N>, 'epoch'>): Promise<Output<N> | HostledgerError> {
    await this.confirm();
    try {
      return await this.call(name, input);
    } catch (error) {
      if (isRefusal(error)) return error;
      throw error;
    }
  }

  /** Shows the broker the kept head with each read, which is how a restored ledger is noticed. */
  async read(input: Omit<Input<'agents.desired'>, 'epoch' | 'seen'>): Promise<Output<'agents.desired'>> {
    const { seen } = this.kept;
    const page = await this.call('agents.desired', { ...input, seen });
    // On hold the kept head is the evidence, so it stays.
    if (page.onHold) this.onHold = true;
    else if (this.onHold || page.head.position < (seen?.position ?? 0)) {
      this.kept.seen = page.head;
      this.term.abort(new Error('the hold has ended; all is read anew, since the ledger may have gone back'));
    } else if (page.head.position >= this.position) this.kept.seen = page.head;
    this.signal.throwIfAborted();
    return page;
  }

  /** Throws unless the broker has just said that this agent is the active one, and that the ledger is not on hold. */
  readonly confirm = async (): Promise<void> => {
    if (performance.now() - this.#confirmedAt > FRESH_MS) {
      await (this.#confirming ??= this.#ping().finally(() => (this.#confirming = undefined)));
    }
    this.signal.throwIfAborted();
    if (this.onHold) throw new HostledgerError('Unavailable', 'the ledger is on hold');
  };

  async #ping(): Promise<void> {
    const asked = performance.now();
    await this.read({ cursor: this.cursor, limit: 1 });
    this.#confirmedAt = asked;
  }
}
