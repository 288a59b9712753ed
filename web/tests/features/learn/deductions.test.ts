import { expect, test } from 'vitest';
import { parsePlacement } from '../../../src/core/chess/placement';
import {
  kingsAfterStep,
  squaresThatRefuse,
  whatDoesItProve,
  whereIsTheKing,
} from '../../../src/features/learn/drills/deductions';

const sorted = (squares: readonly string[]) => [...squares].sort().join(' ');

function seeded(seed: number): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

test('a king steps neither into check nor onto a piece', () => {
  const own = parsePlacement('8/6R1/8/8/8/8/8/K7');
  expect(sorted(kingsAfterStep(own, ['a8', 'h8']))).toBe('b8');
});

test('a refused slide is explained by a piece in the way, or by a pin', () => {
  const own = parsePlacement('8/8/8/8/8/8/8/K1R5');
  const move = { from: 'c1', to: 'c4' } as const;
  expect(sorted(squaresThatRefuse(own, move, 'n'))).toBe('c3');
  expect(sorted(squaresThatRefuse(own, move, 'r'))).toBe('c2 c3 d1 e1 f1 g1 h1');
});

test('a king’s refused step puts the other king beside that square, but not in check', () => {
  const own = parsePlacement('8/8/8/8/8/8/8/K1R5');
  expect(sorted(squaresThatRefuse(own, { from: 'a1', to: 'b2' }, 'k'))).toBe('a3 b3');
});

test('every question has a few squares for its answer, and the call rules some out', () => {
  const dice = seeded(1);
  for (let count = 0; count < 20; count++) {
    const [king, refusal] = [whereIsTheKing(dice), whatDoesItProve(dice)];
    for (const { answer } of [king, refusal]) {
      expect(answer.length).toBeGreaterThan(0);
      expect(answer.length).toBeLessThanOrEqual(10);
    }
    const everything = kingsAfterStep(king.own, king.before?.squares ?? []);
    expect(everything).toEqual(expect.arrayContaining([...king.answer]));
  }
});
