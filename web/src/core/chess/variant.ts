import { Chess, type Position } from 'chessops/chess';
import { parseFen } from 'chessops/fen';
import { FogPosition } from './fog';

/** How the pieces move. In a blind game they move as in `chess`. */
export type Variant = 'chess' | 'fog';

/** Returns null if the FEN is not a position of the variant. */
export function positionOf(fen: string, variant: Variant): Position | null {
  const setup = parseFen(fen);
  if (setup.isErr) return null;
  if (variant === 'fog') return FogPosition.fromSetup(setup.value);
  const position = Chess.fromSetup(setup.value);
  return position.isOk ? position.value : null;
}
