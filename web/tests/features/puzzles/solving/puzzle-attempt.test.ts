import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { PuzzleAttempt } from '../../../../src/features/puzzles/solving/puzzle-attempt';
import { puzzle } from '../../../support/puzzles';

const FORK = puzzle('r3k3/8/8/3N4/8/8/8/4K3 w - - 0 13', 'd5c7 e8d7 c7a8');

function begin(subject = FORK) {
  const verdicts: boolean[] = [];
  return { verdicts, attempt: new PuzzleAttempt(subject, (solved) => verdicts.push(solved)) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('a puzzle attempt', () => {
  it('answers each right move, and is solved by the last', () => {
    const { attempt, verdicts } = begin();
    attempt.pick('d5');
    attempt.pick('c7');
    expect(attempt.type('Kd2')).toBe(false);
    vi.runAllTimers();
    expect(verdicts).toEqual([]);
    attempt.type('Nxa8');
    expect(attempt.moves).toEqual(FORK.solution);
    expect(verdicts).toEqual([true]);
  });

  it('is failed once by a wrong move, and may still be finished', () => {
    const { attempt, verdicts } = begin();
    attempt.type('Nf6');
    expect(attempt.wrong?.san).toBe('Nf6+');
    attempt.type('Nc7');
    vi.runAllTimers();
    attempt.type('Nxa8');
    expect(attempt.over).toBe(true);
    expect(verdicts).toEqual([false]);
  });

  it('is not failed by an illegal move or a typo', () => {
    const { attempt, verdicts } = begin();
    expect(['d5d7', 'e8e7', 'hello'].map((text) => attempt.type(text))).toEqual([
      false,
      false,
      false,
    ]);
    expect(verdicts).toEqual([]);
  });

  it('accepts any mate in one', () => {
    const { attempt, verdicts } = begin(puzzle('6k1/5ppp/8/8/8/8/8/1R2R1K1 w - - 0 1', 'e1e8'));
    attempt.type('Rb8');
    expect(verdicts).toEqual([true]);
  });

  it.each([
    ['n', true],
    ['q', false],
  ] as const)('asks what a pawn becomes, and judges %s', (piece, solved) => {
    const { attempt, verdicts } = begin(puzzle('8/2q1P1k1/8/8/8/8/P7/4K3 w - - 0 1', 'e7e8n'));
    attempt.type('e8');
    expect(verdicts).toEqual([]);
    attempt.promote(piece);
    expect(verdicts).toEqual([solved]);
  });

  it('accepts castling', () => {
    const { attempt, verdicts } = begin(puzzle('5k2/8/8/8/8/8/8/4K2R w K - 0 1', 'e1g1'));
    attempt.type('O-O');
    expect(verdicts).toEqual([true]);
  });

  it('plays the solution on request, and counts that as failed', () => {
    const { attempt, verdicts } = begin();
    attempt.type('Nc7');
    attempt.reveal();
    vi.runAllTimers();
    expect(attempt.moves).toEqual(FORK.solution);
    expect(verdicts).toEqual([false]);
  });
});
