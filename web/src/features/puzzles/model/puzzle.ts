import { msg } from '@lit/localize';
import type { OwnPuzzle } from '../../../core/protocol/resources';
import { turnOf } from '../../../domain/tree/model/fen';
import { formatWrittenDay } from '../../../platform/ui/dates';
import { pairingOf } from '../../../widgets/game-list/wording';

interface Origin {
  readonly game: string;
  readonly played: string;
  readonly ply?: number;
  /** The game's players, and its event or date. */
  readonly title?: string;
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
  /** If true, it is its origin's turn played again, with the pieces hidden. */
  readonly blind?: boolean;
}

export interface AttemptRecord {
  readonly puzzle: Puzzle;
  readonly solved: boolean;
  /** ISO 8601. */
  readonly at: string;
}

export function fromOwn(own: OwnPuzzle): Puzzle {
  const { id, fen, solution, themes, game, played, ply, players, event, startedAt, blind } = own;
  const occasion = event ?? (startedAt && formatWrittenDay(startedAt));
  const title = [pairingOf(players.w, players.b), occasion].filter(Boolean).join(' · ');
  return {
    id,
    fen,
    solution,
    themes,
    rating: null,
    origin: { game, played, ply, title },
    ...(blind && { blind }),
  };
}

export function reviewAddress({ game, ply = 0 }: Origin, { blind, fen }: Puzzle): string {
  return `/review/${game}?ply=${ply}${blind ? `&as=${turnOf(fen)}` : ''}`;
}

export function whoIsToMove({ fen }: Puzzle): string {
  return turnOf(fen) === 'w' ? msg('White to move') : msg('Black to move');
}
