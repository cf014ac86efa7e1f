import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { KubeObject } from './object.js';
import { Store } from './store.js';

const step = fc.record({
  action: fc.constantFrom('write', 'delete', 'watch', 'answer', 'list', 'listed'),
  name: fc.constantFrom('a', 'b'),
  ours: fc.boolean(),
});

it('ends as the server is, however answers, lists and the watch overtake each other', async () => {
  const check = fc.asyncProperty(fc.array(step, { maxLength: 60, size: 'max' }), async (steps) => {
    const store = new Store<KubeObject>(() => undefined);
    const server = new Map<string, KubeObject>();
    const events: [string, KubeObject][] = [];
    const answers: (() => void)[] = [];
    let listing: (() => Promise<void>) | undefined;
    const watch = () => {
      const next = events[Number(store.version)];
      if (next) store.watched(...next);
      return next;
    };
    for (const { action, name, ours } of steps) {
      const resourceVersion = String(events.length + 1);
      const uid = server.get(name)?.metadata.uid ?? resourceVersion;
      const object = { apiVersion: 'v1', kind: 'Thing', metadata: { name, uid, resourceVersion } };
      if (action === 'write') {
        events.push(['MODIFIED', object]);
        server.set(name, object);
        if (ours) answers.push(() => store.record(object));
      } else if (action === 'delete' && server.delete(name)) {
        events.push(['DELETED', object]);
        if (ours) answers.push(() => store.forget(object));
      } else if (action === 'watch' && !listing) watch();
      else if (action === 'answer') answers.shift()?.();
      else if (action === 'list' && !listing) {
        const list = { items: [...server.values()], resourceVersion: String(events.length) };
        let arrive: () => void;
        const replaced = store.replace(() => new Promise((resolve) => (arrive = () => resolve(list))));
        listing = () => (arrive(), replaced);
      } else if (action === 'listed') {
        await listing?.();
        listing = undefined;
      }
    }
    await listing?.();
    while (watch());
    for (const answer of answers) answer();
    expect(new Set(store.all())).toEqual(new Set(server.values()));
  });
  await fc.assert(check, { seed: 1, numRuns: 2000 });
});
