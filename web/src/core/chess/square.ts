import type { Promotion } from './piece';

const FILES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'] as const;
const RANKS = ['1', '2', '3', '4', '5', '6', '7', '8'] as const;

export type Square = `${(typeof FILES)[number]}${(typeof RANKS)[number]}`;

export interface Move {
  readonly from: Square;
  readonly to: Square;
  readonly promotion?: Promotion;
}

/** An offset on the board. Positive values go towards the h-file and the eighth rank. */
export type Step = readonly [files: number, ranks: number];

export function isSquare(value: unknown): value is Square {
  return typeof value === 'string' && /^[a-h][1-8]$/.test(value);
}

/** From 0 for the a-file to 7. */
export function fileOf(square: Square): number {
  return 'abcdefgh'.indexOf(square.charAt(0));
}

/** From 0 for the first rank to 7. */
export function rankOf(square: Square): number {
  return Number(square.charAt(1)) - 1;
}

/** Returns null off the board. */
export function squareAt(file: number, rank: number): Square | null {
  const [letter, digit] = [FILES[file], RANKS[rank]];
  return letter && digit ? `${letter}${digit}` : null;
}

/** Returns null off the board. */
export function shift(square: Square, [files, ranks]: Step): Square | null {
  return squareAt(fileOf(square) + files, rankOf(square) + ranks);
}

/** The squares in rows, as White sees them: a8 to h8 first. */
export const ROWS: readonly (readonly Square[])[] = [...RANKS]
  .reverse()
  .map((rank) => FILES.map((file): Square => `${file}${rank}`));

/** The two squares of a UCI move, or null if it has none. */
export function squaresOf(uci: string | null | undefined): Move | null {
  const [from, to] = [uci?.slice(0, 2), uci?.slice(2, 4)];
  return isSquare(from) && isSquare(to) ? { from, to } : null;
}
