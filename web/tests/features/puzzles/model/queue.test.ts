import { expect, it } from 'vitest';
import { after, queueOf } from '../../../../src/features/puzzles/model/queue';
import { puzzle } from '../../../support/puzzles';

const rated = (rating: number) => puzzle('', '', { id: String(rating), rating });

it.each([
  [true, [1850, 1700, 900]],
  [false, [1700, 1850, 900]],
])('offers untried puzzles near the last one’s rating (solved: %s)', (solved, ratings) => {
  const queue = queueOf([900, 1700, 1800, 1850].map(rated), [
    { puzzle: rated(1800), solved, at: '' },
  ]);
  expect(queue.map(({ rating }) => rating)).toEqual(ratings);
});

it('skipping visits every puzzle before wrapping around, and never stays on the same one', () => {
  const queue = [1, 2, 3].map(rated);
  expect(queue.map((current) => after(current, queue)?.rating)).toEqual([2, 3, 1]);
  expect(after(rated(9), queue)?.rating).toBe(1);
  expect(after(rated(1), [rated(1)])).toBeUndefined();
});
