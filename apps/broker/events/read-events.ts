import { failedPrecondition } from '#contracts';
import { Ledger } from '#ledger';
import { HistoryTurns } from '../requests/history-turns.js';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { LongPolls } from '../watches/long-polls.js';

const DEFAULT_WAIT_MS = 25_000;

@Handles('events.list')
export class ListEvents {
  constructor(
    private readonly ledger: Ledger,
    private readonly turns: HistoryTurns,
  ) {}

  execute({ caller, input }: Request<'events.list'>): Answer<'events.list'> {
    return this.turns.take(caller, () => this.ledger.listEvents(caller, 'events.list', input));
  }
}

@Handles('events.watch')
export class WatchEvents {
  constructor(
    private readonly ledger: Ledger,
    private readonly turns: HistoryTurns,
    private readonly polls: LongPolls,
  ) {}

  execute(request: Request<'events.watch'>): Answer<'events.watch'> {
    const { caller } = request;
    const { waitMs = DEFAULT_WAIT_MS, ...filter } = request.input;
    let after = filter.after ?? 0;
    return this.polls.poll(request, waitMs, async () => {
      const { result, position, subjects } = await this.turns.take(caller, () =>
        this.ledger.listEvents(caller, 'events.watch', { ...filter, after }),
      );
      // To wait for that position would skip the events that take the place of the lost ones.
      if (after > position) {
        throw failedPrecondition(
          `the ledger ends at event ${position}, before ${after}: if it was restored, list again`,
          { field: 'after' },
        );
      }
      const last = result.items.at(-1);
      after = last && result.next !== undefined ? last.position : position;
      return { result: { ...result, after }, position, found: last !== undefined, subject: subjects.at(-1) };
    });
  }
}
