import { isPieceType, type Color, type Piece } from './piece';
import { ROWS, squareAt, type Move, type Square } from './square';

export type Placement = ReadonlyMap<Square, Piece>;

export const STANDARD_BOARD = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';

/** Reads a FEN's first field. Kings may be missing, as they are from a blind player's view. */
export function parsePlacement(board: string): Placement {
  const placement = new Map<Square, Piece>();
  board.split('/').forEach((row, index) => {
    let file = 0;
    for (const symbol of row) {
      const type = symbol.toLowerCase();
      const square = squareAt(file, 7 - index);
      if (square && isPieceType(type)) {
        placement.set(square, { color: symbol === type ? 'b' : 'w', type });
      }
      file += Number(symbol) || 1;
    }
  });
  return placement;
}

export function writePlacement(placement: Placement): string {
  const symbol = (piece: Piece | undefined) =>
    piece?.color === 'w' ? piece.type.toUpperCase() : (piece?.type ?? '1');
  const rows = ROWS.map((row) => row.map((square) => symbol(placement.get(square))).join(''));
  return rows.join('/').replace(/1+/g, (gap) => String(gap.length));
}

/** Carries one piece to a square, by no rules. Nothing changes if it is missing or lands on a friend. */
export function withMove(placement: Placement, { from, to }: Move): Placement {
  const piece = placement.get(from);
  if (!piece || placement.get(to)?.color === piece.color) return placement;
  return new Map([...placement].filter(([square]) => square !== from)).set(to, piece);
}

export function piecesOf(placement: Placement, color: Color): Placement {
  return new Map([...placement].filter(([, piece]) => piece.color === color));
}

export function kingOf(placement: Placement, color: Color): Square | null {
  const found = [...piecesOf(placement, color)].find(([, piece]) => piece.type === 'k');
  return found?.[0] ?? null;
}
