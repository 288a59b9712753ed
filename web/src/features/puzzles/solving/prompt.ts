import { solverOf } from '../model/puzzle';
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
    return { tone: 'over', headline: 'The solution', detail: 'This one counts as failed.' };
  }
  if (over && verdict === 'solved') {
    return { tone: 'over', headline: 'Solved', detail: 'Every move was right.' };
  }
  if (over) {
    return {
      tone: 'over',
      headline: 'That’s it',
      detail: 'After a wrong try, it counts as failed.',
    };
  }
  if (wrong) {
    return {
      tone: 'warn',
      headline: `Not ${wrong.san}`,
      detail: 'Try another move, or see the solution.',
    };
  }
  return moves.length > 0
    ? { tone: 'act', headline: 'Right so far', detail: 'Find the next move.' }
    : { tone: 'act', headline: `${solverOf(puzzle)} to move`, detail: 'Find the best move.' };
}
