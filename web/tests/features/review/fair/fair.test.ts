import { expect, test } from 'vitest';
import type { FairPly } from '../../../../src/core/protocol/review';
import { explain, headlineOf } from '../../../../src/features/review/fair/findings';
import { betterMove, heatMap } from '../../../../src/features/review/fair/fair-filter';

const BAD: FairPly = {
  ply: 3,
  by: 'w',
  move: 'g2g4',
  verdict: 'bad',
  luck: null,
  loss: 0.214,
  margin: 0.05,
  best: 'e2e4',
  samples: 12,
  heat: [],
};

test.each<[Partial<FairPly>, string, string]>([
  [{}, 'A bad move', 'On what White knew, it gave up 21\u00a0±\u00a05 points'],
  [{ luck: 'lucky' }, 'Lucky', 'but it happened to work'],
  [{ verdict: 'sound', by: 'b' }, 'Sound', 'A reasonable move on what Black knew'],
  [{ verdict: 'sound', luck: 'unlucky' }, 'Only unlucky', 'because of what was hidden'],
  [{ verdict: 'unsure' }, 'Too close to call', 'over 12 positions that disagree'],
  [{ verdict: 'unsure', samples: 2, margin: 1 }, 'Not judged', 'Too few positions'],
])('%j is described as "%s"', (changes, headline, reason) => {
  expect(headlineOf({ ...BAD, ...changes })).toBe(headline);
  expect(explain({ ...BAD, ...changes })).toContain(reason);
});

test('no better move is suggested for a sound move', () => {
  expect(betterMove(BAD)).toBe('e2e4');
  expect(betterMove({ ...BAD, verdict: 'sound' })).toBeNull();
});

test('the heat map runs rank by rank from a1, and leaves out low chances', () => {
  const heat = Array.from({ length: 64 }, () => 2)
    .with(1, 40)
    .with(56, 100);
  expect(Object.fromEntries(heatMap(heat))).toEqual({ b1: 40, a8: 100 });
});
