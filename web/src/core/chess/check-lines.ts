import { DIAGONAL, JUMPS, ray } from './geometry';
import type { Placement } from './placement';
import { fileOf, rankOf, type Square, type Step } from './square';

export type Direction = 'rank' | 'file' | 'long_diagonal' | 'short_diagonal' | 'knight';

/** The squares from which a piece could give check in this direction. Only own pieces block it. */
export function checkingSquares(own: Placement, king: Square, direction: Direction): Square[] {
  const reach = direction === 'knight' ? 1 : 7;
  return stepsOf(king, direction).flatMap((step) => ray(own, king, step, reach));
}

function stepsOf(king: Square, direction: Direction): readonly Step[] {
  if (direction === 'knight') return JUMPS;
  // prettier-ignore
  if (direction === 'rank') return [[1, 0], [-1, 0]];
  // prettier-ignore
  if (direction === 'file') return [[0, 1], [0, -1]];

  const [file, rank] = [fileOf(king), rankOf(king)];
  const risingIsLonger = Math.abs(file - rank) < Math.abs(file + rank - 7);
  const rises = risingIsLonger === (direction === 'long_diagonal');
  return DIAGONAL.filter(([files, ranks]) => (files === ranks) === rises);
}
