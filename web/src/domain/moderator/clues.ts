import type { Clues } from '../../core/chess/clues';
import { checkingSquares } from '../../core/chess/check-lines';
import { opposite, type Color } from '../../core/chess/piece';
import { kingOf, parsePlacement, piecesOf } from '../../core/chess/placement';
import type { Call } from './calls';

/**
 * Works out which squares to mark from the calls since the last move. The possible sources of a
 * check are marked only for the player who is in check.
 */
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
