import { expect, it } from 'vitest';
import { attempts } from '../../../../src/features/puzzles/storage/stored-puzzles';
import { puzzle } from '../../../support/puzzles';
import { stubStorage } from '../../../support/storage';

it('leaves a damaged attempt out of the history, and keeps the others', () => {
  const sound = { puzzle: puzzle('fen', 'e2e4'), solved: true, at: '2025-01-01T00:00:00Z' };
  const items = [null, { ...sound, at: 'never' }, { ...sound, puzzle: {} }, sound];
  stubStorage().set('bc:puzzle-history', JSON.stringify({ version: 1, items }));
  expect(attempts().items).toEqual([sound]);
});
