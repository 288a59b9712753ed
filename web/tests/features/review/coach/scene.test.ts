import { expect, test } from 'vitest';
import { heatMap } from '../../../../src/features/review/coach/scene';

test('the heat map runs rank by rank from a1, and leaves out low chances and what is in sight', () => {
  const heat = Array.from({ length: 64 }, () => 2)
    .with(1, 40)
    .with(56, 100);
  expect(Object.fromEntries(heatMap(heat))).toEqual({ b1: 40, a8: 100 });
  expect(Object.fromEntries(heatMap(heat, ['a8']))).toEqual({ b1: 40 });
});
