export const COLORS = ['w', 'b'] as const;
export type Color = (typeof COLORS)[number];

export const PIECE_TYPES = ['k', 'q', 'r', 'b', 'n', 'p'] as const;
export type PieceType = (typeof PIECE_TYPES)[number];

export const PROMOTIONS = ['q', 'r', 'b', 'n'] as const;
export type Promotion = (typeof PROMOTIONS)[number];

export interface Piece {
  readonly color: Color;
  readonly type: PieceType;
}

export const COLOR_NAMES = { w: 'White', b: 'Black' } as const;

export const TYPE_NAMES = {
  k: 'king',
  q: 'queen',
  r: 'rook',
  b: 'bishop',
  n: 'knight',
  p: 'pawn',
} as const;

export function opposite(color: Color): Color {
  return color === 'w' ? 'b' : 'w';
}

export function isPieceType(value: unknown): value is PieceType {
  return PIECE_TYPES.includes(value as PieceType);
}

/** Names a piece as "white knight". */
export function pieceName({ color, type }: Piece): string {
  return `${COLOR_NAMES[color].toLowerCase()} ${TYPE_NAMES[type]}`;
}
