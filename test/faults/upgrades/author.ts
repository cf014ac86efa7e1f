import { randomUUID } from 'node:crypto';
import { parseInput } from '#contracts';
import type { Ledger } from '#ledger';
import { until } from '../site/until.js';
import type { Call } from './brokers.js';

export const admin = { principal: 'admin' };
export const reason = 'for the fixture: «é» 😀';
export const at = (cluster: string, namespace = 'a') => ({ cluster, namespace });

export type Author = ReturnType<typeof authorOf>;

/** Writes a ledger that is to be stored, and keeps the commands so that they can be repeated. */
export function authorOf(ledger: Ledger) {
  const commands: Call[] = [];
  /** `added` is what a broker would add to the request, such as the addresses of a BMC's name. */
  async function run(operation, fields, { as = 'admin', added = {} } = {}) {
    const input = { requestId: randomUUID(), ...fields };
    commands.push({ as, operation, input });
    return (await ledger.execute({ principal: as }, operation, { ...parseInput(operation, input), ...added })).result;
  }
  const agent = (cluster, verb, input) => run(`agents.${verb}`, { cluster, epoch: 1, ...input });
  return {
    ledger,
    commands,
    run,
    agent,
    host: async (name) => (await ledger.query(admin, 'hosts.get', { name })).result,
    async report(cluster, ...reports) {
      const { refused } = await agent(cluster, 'report', { reports });
      if (refused.length > 0) throw new Error(`a report was refused: ${JSON.stringify(refused)}`);
    },
    written: (type, filter = {}) =>
      until(
        `${type} is written`,
        async () => (await ledger.listEvents(admin, 'events.list', { type, ...filter })).result.items[0],
      ),
  };
}
