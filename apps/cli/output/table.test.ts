import { expect, it } from 'vitest';
import { align } from './table.js';

it('aligns columns by the width that a terminal gives their text', () => {
  const cells = ['rack', '東京', 'Zu\u0308r', '🔥', '\x1b'];
  expect(align(cells.map((cell) => [cell, 'x']))).toEqual([
    'rack    x',
    '東京    x',
    'Zu\u0308r     x',
    '🔥      x',
    '\\u001b  x',
  ]);
});
