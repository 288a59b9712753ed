import { COLOR_NAMES } from '../../../core/chess/piece';
import type { OwnPuzzle } from '../../../core/protocol/resources';
import { turnOf } from '../../../domain/tree/model/fen';

interface Origin {
  readonly game: string;
  readonly played: string;
  readonly ply?: number;
}

export interface Puzzle {
  /** Safe to use in a URL. */
  readonly id: string;
  /** The position to solve. */
  readonly fen: string;
  /** UCI moves, of which the first and the last are the solver's. */
  readonly solution: readonly string[];
  /** Spelled as on Lichess. */
  readonly themes: readonly string[];
  readonly rating: number | null;
  /** The id that the puzzle had in its file. */
  readonly name?: string;
  /** The opponent's move that led to the position. */
  readonly lastMove?: string;
  /** The player's game that it comes from, and the move that was made there. */
  readonly origin?: Origin;
}

export interface AttemptRecord {
  readonly puzzle: Puzzle;
  readonly solved: boolean;
  /** ISO 8601. */
  readonly at: string;
}

export function fromOwn({ id, fen, solution, themes, game, played, ply }: OwnPuzzle): Puzzle {
  return { id, fen, solution, themes, rating: null, origin: { game, played, ply } };
}

export function reviewAddress({ game, ply = 0 }: Origin): string {
  return `/review/${game}?ply=${ply}`;
}

export function solverOf({ fen }: Puzzle): string {
  return COLOR_NAMES[turnOf(fen)];
}
