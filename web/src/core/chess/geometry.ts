import type { Color, Piece } from './piece';
import type { Placement } from './placement';
import { fileOf, rankOf, shift, type Square, type Step } from './square';

// prettier-ignore
const STRAIGHT: Step[] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
// prettier-ignore
export const DIAGONAL: Step[] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
// prettier-ignore
export const JUMPS: Step[] = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

const CASTLES = {
  K: { color: 'w', to: 'g1', between: ['f1', 'g1'] },
  Q: { color: 'w', to: 'c1', between: ['b1', 'c1', 'd1'] },
  k: { color: 'b', to: 'g8', between: ['f8', 'g8'] },
  q: { color: 'b', to: 'c8', between: ['b8', 'c8', 'd8'] },
} as const;

/**
 * Where the piece on `from` could go if the opponent had no pieces on the board.
 *
 * `own` holds one player's pieces only, and `castling` their rights as in a FEN.
 */
export function geometricMoves(own: Placement, castling: string, from: Square): Square[] {
  const piece = own.get(from);
  if (!piece) return [];
  const along = (steps: Step[], reach = 7) => steps.flatMap((step) => ray(own, from, step, reach));

  switch (piece.type) {
    case 'p':
      return pawnMoves(own, from, piece.color);
    case 'n':
      return along(JUMPS, 1);
    case 'b':
      return along(DIAGONAL);
    case 'r':
      return along(STRAIGHT);
    case 'q':
      return along([...STRAIGHT, ...DIAGONAL]);
    case 'k':
      return [...along([...STRAIGHT, ...DIAGONAL], 1), ...castles(own, castling, piece.color)];
  }
}

/** The squares of own pieces on which the piece on `from` could recapture. */
export function defendedBy(own: Placement, from: Square): Square[] {
  const isPawn = own.get(from)?.type === 'p';
  return [...own.keys()].filter((square) => {
    if (own.get(square)?.type === 'k' || (isPawn && fileOf(square) === fileOf(from))) return false;
    const others = new Map([...own].filter(([at]) => at !== square));
    return geometricMoves(others, '', from).includes(square);
  });
}

export function promotesOn(piece: Piece, to: Square): boolean {
  return piece.type === 'p' && rankOf(to) === (piece.color === 'w' ? 7 : 0);
}

/** Up to `reach` squares in a line, stopping short of the first own piece. */
export function ray(own: Placement, from: Square, step: Step, reach: number): Square[] {
  const next = shift(from, step);
  if (reach === 0 || !next || own.has(next)) return [];
  return [next, ...ray(own, next, step, reach - 1)];
}

function pawnMoves(own: Placement, from: Square, color: Color): Square[] {
  const [forward, homeRank] = color === 'w' ? [1, 1] : [-1, 6];
  return [
    ...ray(own, from, [0, forward], rankOf(from) === homeRank ? 2 : 1),
    ...ray(own, from, [-1, forward], 1),
    ...ray(own, from, [1, forward], 1),
  ];
}

function castles(own: Placement, castling: string, color: Color): Square[] {
  return Object.entries(CASTLES)
    .filter(([right, castle]) => castle.color === color && castling.includes(right))
    .filter(([, castle]) => !castle.between.some((square) => own.has(square)))
    .map(([, castle]) => castle.to);
}
