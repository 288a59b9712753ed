import { expect, test } from 'vitest';
import { changeAt } from '../../../src/domain/game/rating-changes';

const [FIRST, SECOND, THIRD] = [
  '2025-01-01T10:00:00Z',
  '2025-01-02T10:00:00Z',
  '2025-01-03T10:00:00Z',
];
const history = [
  { at: FIRST, rating: 1660 },
  { at: SECOND, rating: 1610 },
];

test("a game's change is the step to its own point, whatever was played since", () => {
  expect(changeAt(history, FIRST, 1500)).toEqual({ rating: 1660, gain: 160 });
  expect(changeAt(history, SECOND, 1500)).toEqual({ rating: 1610, gain: -50 });
  expect(changeAt(history, THIRD, 1500)).toBeUndefined();
});
