import type { Clues } from '../../core/chess/clues';
import { checkingSquares } from '../../core/chess/check-lines';
import { opposite, type Color } from '../../core/chess/piece';
import { kingOf, parsePlacement, piecesOf } from '../../core/chess/placement';
import type { Call } from './calls';

/** What the calls since the last move say about squares. Only a viewer's own check can be placed. */
export function cluesFrom(calls: readonly Call[], board: string, viewer: Color | null): Clues {
  const start = calls.findLastIndex(({ move }) => move);
  const { move, square } = calls[start] ?? {};
  if (!move || viewer !== opposite(move.by)) return { capture: square, checkers: [] };

  const own = piecesOf(parsePlacement(board), viewer);
  const king = kingOf(own, viewer);
  const checkers = calls
    .slice(start)
    .flatMap(({ directions = [] }) => directions)
    .flatMap((direction) => (king ? checkingSquares(own, king, direction) : []));
  return { capture: square, checkers };
}
