import { describe } from 'vitest';
import { describeWith, KUBERNETES } from '../../libs/devstack/testing/index.js';
import { certificate } from './certificate.js';
import { refusing } from './refusing.js';
import { useWorld } from './support/world.js';
import { watching } from './watching.js';

// Clusters of their own, since these suites need Metal3 to arrive late, and leave a webhook behind.
(await describeWith(...KUBERNETES, 'helm'))('foreign BareMetalHosts', () => {
  useWorld();
  describe('are seen', watching);
  describe('are refused', refusing);
  describe("and the webhook's certificate", certificate);
});
