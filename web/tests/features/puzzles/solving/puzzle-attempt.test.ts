import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Trial } from '../../../../src/features/puzzles/solving/puzzle-attempt';
import { puzzle } from '../../../support/puzzles';

const FORK = puzzle('r3k3/8/8/3N4/8/8/8/4K3 w - - 0 13', 'd5c7 e8d7 c7a8');

function begin(subject = FORK) {
  const verdicts: boolean[] = [];
  return { verdicts, trial: new Trial(subject, (solved) => verdicts.push(solved)) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('a trial', () => {
  it('answers each right move, and is solved by the last', () => {
    const { trial, verdicts } = begin();
    trial.pick('d5');
    trial.pick('c7');
    expect(trial.type('Kd2')).toBe(false);
    vi.runAllTimers();
    expect(verdicts).toEqual([]);
    trial.type('Nxa8');
    expect(trial.moves).toEqual(FORK.solution);
    expect(verdicts).toEqual([true]);
  });

  it('is failed once by a wrong move, and may still be finished', () => {
    const { trial, verdicts } = begin();
    trial.type('Nf6');
    expect(trial.wrong?.san).toBe('Nf6+');
    trial.type('Nc7');
    vi.runAllTimers();
    trial.type('Nxa8');
    expect(trial.over).toBe(true);
    expect(verdicts).toEqual([false]);
  });

  it('holds no illegal move or slip of the keyboard against the player', () => {
    const { trial, verdicts } = begin();
    expect(['d5d7', 'e8e7', 'hello'].map((text) => trial.type(text))).toEqual([
      false,
      false,
      false,
    ]);
    expect(verdicts).toEqual([]);
  });

  it('takes any mate in one', () => {
    const { trial, verdicts } = begin(puzzle('6k1/5ppp/8/8/8/8/8/1R2R1K1 w - - 0 1', 'e1e8'));
    trial.type('Rb8');
    expect(verdicts).toEqual([true]);
  });

  it.each([
    ['n', true],
    ['q', false],
  ] as const)('asks what a pawn becomes, and judges %s', (piece, solved) => {
    const { trial, verdicts } = begin(puzzle('8/2q1P1k1/8/8/8/8/P7/4K3 w - - 0 1', 'e7e8n'));
    trial.type('e8');
    expect(verdicts).toEqual([]);
    trial.promote(piece);
    expect(verdicts).toEqual([solved]);
  });

  it('knows castling', () => {
    const { trial, verdicts } = begin(puzzle('5k2/8/8/8/8/8/8/4K2R w K - 0 1', 'e1g1'));
    trial.type('O-O');
    expect(verdicts).toEqual([true]);
  });

  it('plays out the solution on request, as a failure', () => {
    const { trial, verdicts } = begin();
    trial.type('Nc7');
    trial.reveal();
    vi.runAllTimers();
    expect(trial.moves).toEqual(FORK.solution);
    expect(verdicts).toEqual([false]);
  });
});
