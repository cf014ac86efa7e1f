import { expect, it } from 'vitest';
import { isDue, makeCertificate, remainingMs } from './certificate.js';
import { bundleOf, pairToServe } from './secret.js';

const DAY_MS = 86_400_000;
const NOW = Date.UTC(2030, 0, 1);

it.each(['agent.system.svc', '192.0.2.1', '2001:db8::1'])(
  'serves %s for a year, and is due after eight months',
  async (name) => {
    const pair = await makeCertificate(name, NOW);
    expect(remainingMs(pair, name, NOW)).toBe(365 * DAY_MS);
    expect([244, 246].map((days) => isDue(pair, name, NOW + days * DAY_MS))).toEqual([false, true]);
  },
);

it('is due at once if it is for another name, has the wrong key, or cannot be read', async () => {
  const [pair, other] = [await makeCertificate('a.example', NOW), await makeCertificate('b.example', NOW)];
  for (const broken of [other, { ...pair, key: other.key }, { ...pair, cert: 'text' }, { cert: '', key: '' }])
    expect(isDue(broken, 'a.example', NOW)).toBe(true);
});

it('serves the newest certificate that is trusted, and else the newest', async () => {
  const [fresh, old] = [await makeCertificate('a.example', NOW), await makeCertificate('a.example', NOW)];
  expect(pairToServe([fresh, old], bundleOf([old]))).toBe(old);
  expect(pairToServe([fresh, old], bundleOf([fresh, old]))).toBe(fresh);
  expect(pairToServe([fresh, old], undefined)).toBe(fresh);
});
