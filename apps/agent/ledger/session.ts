import type { Logger } from 'pino';
import type { Client } from '#client';
import { HostledgerError, type Input, type OperationName, operations, type Output, type SignedHead } from '#contracts';

/** The agent writes to the cluster only if it has heard from the broker within this time. */
const FRESH_MS = 250;

type AgentOperation = Exclude<Extract<OperationName, `agents.${string}`>, 'agents.connect'>;

/** The broker has heard the request and said no, so sending it again at once is of no use. */
export const isRefusal = (error: unknown): error is HostledgerError =>
  error instanceof HostledgerError &&
  ['Invalid', 'Forbidden', 'NotFound', 'Conflict', 'FailedPrecondition'].includes(error.code);

/** The agent's session with the broker: its epoch, and whether the ledger can be trusted. */
export class Session {
  onHold = false;
  /** Where the feed has come to. */
  cursor: string | undefined;
  readonly signal: AbortSignal;
  #epoch = 0;
  #confirmedAt = -Infinity;
  #confirming: Promise<void> | undefined;

  constructor(
    private readonly dependencies: { client: Client; log: Logger },
    private readonly lease: { seen: SignedHead | undefined },
    private readonly leadership: AbortController,
  ) {
    this.signal = leadership.signal;
  }

  get position(): number {
    return this.lease.seen?.position ?? 0;
  }

  async connect(clusterUid: string): Promise<void> {
    const input = { instance: crypto.randomUUID(), clusterUid, seen: this.lease.seen };
    const { cluster, epoch } = await this.dependencies.client.agents.connect(input, { signal: this.signal });
    this.#epoch = epoch;
    this.dependencies.log.info({ cluster, epoch }, 'active');
  }

  /**
   * Ends this leadership if the broker has given the cluster to another agent, or has left a command unanswered.
   * A stalled broker replica could still run that command much later, and only a new epoch makes it refuse to.
   */
  async call<N extends AgentOperation>(name: N, input: Omit<Input<N>, 'epoch'>): Promise<Output<N>> {
    const whole = { ...input, epoch: this.#epoch } as Input<N>;
    let isUnanswered = false;
    const onRetry = ({ code }: HostledgerError): void => {
      isUnanswered ||= code === 'Unavailable';
      this.#confirmedAt = -Infinity;
    };
    try {
      return (await this.dependencies.client.request(name, whole, { signal: this.signal, onRetry })).result;
    } catch (error) {
      if (error instanceof HostledgerError) {
        // The broker does not store refusals, so a refused retry does not show that the first try failed.
        isUnanswered ||= error.code === 'Unavailable';
        if (error.details.superseded || (isUnanswered && operations[name].kind === 'command')) {
          this.leadership.abort(new Error(error.message));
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

  /** Each read sends the last head that was seen, so that the broker notices if its ledger was restored. */
  async read(input: Omit<Input<'agents.desired'>, 'epoch' | 'seen'>): Promise<Output<'agents.desired'>> {
    const { seen } = this.lease;
    const page = await this.call('agents.desired', { ...input, seen });
    // During a hold the last seen head is the evidence of lost events, so it is not updated.
    if (page.onHold) this.onHold = true;
    else if (this.onHold || page.head.position < (seen?.position ?? 0)) {
      this.lease.seen = page.head;
      this.leadership.abort(new Error('the hold has ended; all is read anew, since the ledger may have gone back'));
    } else if (page.head.position >= this.position) this.lease.seen = page.head;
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
