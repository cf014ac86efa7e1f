import { Histogram, Registry } from 'prom-client';
import { expect, it } from 'vitest';
import { BufferedHistogram } from './buffered-histogram.js';

it('is scraped as a plain histogram is, however many values wait', async () => {
  const [buffering, plain] = [new Registry(), new Registry()];
  const configuration = { name: 'size', help: 'Sizes', labelNames: ['kind'], buckets: [1, 10, 100] };
  const buffered = new BufferedHistogram({ ...configuration, registers: [buffering] });
  const histogram = new Histogram({ ...configuration, registers: [plain] });
  for (const count of [1, 0, 255, 256, 1000]) {
    for (let value = 0; value < count; value++) {
      const labels = { kind: value % 3 ? 'a' : 'b' };
      buffered.observe(value, labels);
      histogram.observe(labels, value);
    }
    expect(await buffering.metrics()).toBe(await plain.metrics());
  }
});
