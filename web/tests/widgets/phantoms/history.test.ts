import { beforeEach, expect, test } from 'vitest';
import { parsePlacement, writePlacement } from '../../../src/core/chess/placement';
import { PhantomHistory } from '../../../src/widgets/phantoms/history';
import { stubStorage } from '../../support/storage';

const [EARLY, LATE] = ['3q4/8/8/8/8/8/8/8', '8/8/8/3q4/8/8/8/8'];
const NONE = '8/8/8/8/8/8/8/8';

let stored: Map<string, string>;
beforeEach(() => {
  stored = stubStorage();
});

test('phantoms stay as they were last put, for the player who put them', () => {
  const history = new PhantomHistory('game', 'Ann');
  history.note(2, parsePlacement(EARLY));
  history.note(6, parsePlacement(LATE));
  const at = (ply: number, board = NONE) => writePlacement(history.at(ply, board, 'w'));
  expect([at(1), at(5), at(9), at(9, '8/8/8/3N4/8/8/8/8')]).toEqual([NONE, EARLY, LATE, NONE]);
  expect(history.at(9, NONE, 'b').size).toBe(0);
  expect(new PhantomHistory('game').exists).toBe(false);
});

test('only the latest games are kept, and damaged data counts as none', () => {
  for (let game = 0; game <= 20; game++) new PhantomHistory(`${game}`).note(0, new Map());
  expect(['0', '1'].map((id) => new PhantomHistory(id).exists)).toEqual([false, true]);
  stored.set('bc:phantom-history', '{"version": 1, "games": [["1", 5]]}');
  expect(new PhantomHistory('1').exists).toBe(false);
});
