import { expect, it } from 'vitest';
import { queueOf } from '../../src/puzzles/queue';
import { puzzle } from '../support/puzzles';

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
