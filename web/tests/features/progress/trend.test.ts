import { expect, test } from 'vitest';
import type { JudgedGame } from '../../../src/core/protocol/coach';
import { trendOf } from '../../../src/features/progress/trend';

const MISSED = { name: '', kinds: ['missed_capture', 'missed_mate'], remedy: '' } as const;

const game = (moves: number, faults: JudgedGame['faults']): JudgedGame => ({
  ...{ id: '', mode: 'blind', at: '' },
  moves,
  faults,
});

test('faults are counted for 100 moves, in the older half of the games and in the newer', () => {
  const games = [
    game(10, { missed_capture: 2, missed_mate: 1 }),
    game(40, { missed_capture: 2, ruled_out: 9 }),
    game(50, {}),
    game(50, { missed_mate: 1 }),
  ];
  expect(trendOf(MISSED, games)).toEqual({ byGame: [30, 5, 0, 2], before: 10, lately: 1 });
  expect(trendOf(MISSED, games.slice(0, 2))).toMatchObject({ before: undefined, lately: 10 });
});
