import { parseInput } from '#contracts';
import { applySettling, execute, isSettled, lookAhead, runToEnd, State } from '#domain';

const BEGINNING = Date.parse('2027-03-01T00:00:00Z');
export const timeAt = (hours: number): string => new Date(BEGINNING + hours * 3_600_000).toISOString();

/** The rules with a clock of their own, and no I/O. */
export class Rules {
  readonly #state = new State();
  #ids = 0;
  readonly #context = {
    now: timeAt(0),
    servedSince: timeAt(0),
    principal: { name: 'admin', role: 'admin' as const },
    head: { position: 0, hash: '0'.repeat(64) },
    newId: () => `00000000-0000-4000-8000-${String(++this.#ids).padStart(12, '0')}`,
  };

  constructor() {
    this.#turn();
  }

  run(name, input) {
    const { result } = runToEnd(execute(this.#state, name, parseInput(name, input), this.#context));
    this.#state.commit();
    this.#settle();
    return result;
  }

  get claims() {
    return this.#state.claims.live();
  }

  goTo(hours: number): void {
    this.#context.now = timeAt(hours);
    this.#turn();
    this.#settle();
  }

  #turn(): void {
    runToEnd(applySettling(this.#state, this.#context, []));
    this.#state.commit();
  }

  #settle(): void {
    const { now } = this.#context;
    while (!isSettled(this.#state, now)) if (lookAhead(this.#state, now) === 'events') this.#turn();
  }
}
