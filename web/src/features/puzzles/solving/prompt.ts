import { msg, str } from '@lit/localize';
import { whoIsToMove, type AttemptRecord } from '../model/puzzle';
import type { PuzzleAttempt } from './puzzle-attempt';

export interface PuzzlePrompt {
  readonly tone: 'act' | 'warn' | 'over';
  readonly headline: string;
  readonly detail: string;
}

/** `earlier` is the attempt that counts, if this one repeats it. */
export function promptFor(attempt: PuzzleAttempt, earlier?: AttemptRecord): PuzzlePrompt {
  const { puzzle, over, revealed, wrong, moves } = attempt;
  if (over || revealed) {
    const [headline, detail] = endingOf(attempt);
    return { tone: 'over', headline, detail: earlier ? countOf(earlier) : detail };
  }
  if (wrong) {
    return {
      tone: 'warn',
      headline: msg(str`Not ${wrong.san}`),
      detail: msg('Try another move, or see the solution.'),
    };
  }
  return moves.length > 0
    ? { tone: 'act', headline: msg('Right so far'), detail: msg('Find the next move.') }
    : { tone: 'act', headline: whoIsToMove(puzzle), detail: msg('Find the best move.') };
}

function endingOf({ revealed, verdict }: PuzzleAttempt): [headline: string, detail: string] {
  if (revealed) return [msg('The solution'), msg('This one counts as failed.')];
  return verdict === 'solved'
    ? [msg('Solved'), msg('Every move was right.')]
    : [msg('That’s it'), msg('After a wrong try, it counts as failed.')];
}

function countOf({ solved }: AttemptRecord): string {
  return solved
    ? msg('It still counts as solved, as on your first try.')
    : msg('It still counts as failed, as on your first try.');
}
