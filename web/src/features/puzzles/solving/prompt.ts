import { msg, str } from '@lit/localize';
import { whoIsToMove } from '../model/puzzle';
import type { PuzzleAttempt } from './puzzle-attempt';

export interface PuzzlePrompt {
  readonly tone: 'act' | 'warn' | 'over';
  readonly headline: string;
  readonly detail: string;
}

export function promptFor({
  puzzle,
  over,
  revealed,
  verdict,
  wrong,
  moves,
}: PuzzleAttempt): PuzzlePrompt {
  if (revealed) {
    return {
      tone: 'over',
      headline: msg('The solution'),
      detail: msg('This one counts as failed.'),
    };
  }
  if (over && verdict === 'solved') {
    return { tone: 'over', headline: msg('Solved'), detail: msg('Every move was right.') };
  }
  if (over) {
    return {
      tone: 'over',
      headline: msg('That’s it'),
      detail: msg('After a wrong try, it counts as failed.'),
    };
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
