import { expect, it } from 'vitest';
import { Desired } from './desired.js';
import { Feed } from './feed.js';

const hostClass = (id) => ({ kind: 'class', class: { id, name: id, namespace: 'a' } });
const move = (id, side, phase, classIds) => ({ kind: 'move', id, side, phase, classIds, namespace: 'a' });

it('takes its claims though the setup changes between any two pages, and no move that is ahead of its classes', async () => {
  let setupPosition = 1;
  const moves = [
    move('whole', 'target', 'Copying', ['k']),
    move('begun since', 'target', 'Copying', ['k', 'unseen']),
    move('switched since', 'source', 'Clearing', ['k']),
    move('clearing', 'source', 'Clearing', ['gone']),
  ];
  const claims = [{ claim: { id: 'c', name: 'c' }, position: 1, placements: [{ namespace: 'b', intent: 'show' }] }];
  const session = {
    confirm: async () => {},
    read: async () => ({ claims, setupPosition }),
    async call(_name, { page }) {
      if (setupPosition > 10) throw new Error('the setup is read again and again');
      return { setupPosition: setupPosition++, ...(page ? { items: moves } : { items: [hostClass('k')], next: 'k' }) };
    },
  };
  const desired = new Desired(() => {});
  await new Feed({}, session, desired, () => {}).catchUp();
  expect([desired.size, desired.moves.map(({ id }) => id)]).toEqual([1, ['whole', 'clearing']]);
});
