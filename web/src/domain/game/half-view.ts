import type { Diagram } from '../../core/chess/diagram';
import { sightOf } from '../../core/chess/fog';
import type { Color } from '../../core/chess/piece';
import { parsePlacement, piecesOf, writePlacement } from '../../core/chess/placement';
import type { Frame } from '../../core/protocol/frames';

/** Cuts a whole position down to what one player sees of it. */
export function halfView(
  whole: Diagram,
  color: Color,
  { ruleset, truth }: Pick<Frame, 'ruleset' | 'truth'>,
): Diagram {
  const pieces = parsePlacement(whole.board);
  const isOwnMove = whole.lastMove && pieces.get(whole.lastMove.to)?.color === color;
  const lastMove = isOwnMove ? whole.lastMove : null;
  if (ruleset?.sight !== 'reach') {
    return { ...whole, lastMove, board: writePlacement(piecesOf(pieces, color)) };
  }
  // Only the latest position is known with its en passant square.
  const fen = truth?.fen.startsWith(`${whole.board} `) ? truth.fen : whole.board;
  const visible = sightOf(fen, color);
  const seen = new Map([...pieces].filter(([square]) => visible.includes(square)));
  return { ...whole, lastMove, visible, board: writePlacement(seen) };
}
