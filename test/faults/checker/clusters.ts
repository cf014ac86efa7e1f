import type { Model } from './model.js';
import type { Sample, Violation } from './record.js';

/** No cluster showed a host that had already left its claim: the clusters' own word on the second promise. */
export function* checkSamples(samples: Sample[], model: Model): Generator<Violation> {
  for (const { cluster, floor, objects } of samples) {
    for (const { namespace, name, claimId, hostIds } of objects) {
      for (const hostId of hostIds) {
        const spans = model.claims.get(claimId!)?.spans.get(hostId) ?? [];
        if (spans.some(({ until }) => until > floor)) continue;
        const host = model.hosts.get(hostId)?.name;
        yield { promise: 2, what: `${cluster}/${namespace}/${name} still showed ${host}, which was no longer its own` };
      }
    }
  }
}

/** Each cluster's last sample shows exactly its claims, with exactly their hosts. */
export function* checkConvergence(samples: Sample[], model: Model): Generator<Violation> {
  const line = (address: string, claimId: string | undefined, hostIds: Iterable<string>): string =>
    `${address} (${claimId}) with [${[...hostIds].map((id) => model.hosts.get(id)?.name).sort()}]`;
  const last = new Map(samples.map((sample) => [sample.cluster, sample]));
  const shown = new Set(
    [...last.values()].flatMap(({ cluster, objects }) =>
      objects.map(({ namespace, name, claimId, hostIds }) => line(`${cluster}/${namespace}/${name}`, claimId, hostIds)),
    ),
  );
  for (const [id, { place, name, isOver, bound }] of model.claims) {
    const wanted = line(`${place}/${name}`, id, bound);
    if (place && !isOver && !shown.delete(wanted)) yield { promise: 6, what: `no cluster shows ${wanted}` };
  }
  for (const extra of shown) yield { promise: 6, what: `the ledger has no ${extra}` };
}
