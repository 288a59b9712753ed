import type { Puzzle } from '../../src/features/puzzles/model/puzzle';

export const HEADER = 'PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl';
export const BACK_RANK =
  '00008,6k1/p4ppp/8/8/8/8/8/1R2R1K1 b - - 0 30,a7a6 e1e8,1200,80,90,10,mate mateIn1,';
export const FORK =
  'fork1,r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 12,h7h6 d5c7 e8d7 c7a8,950,80,90,10,fork short,';

export function puzzle(fen: string, moves: string, more: Partial<Puzzle> = {}): Puzzle {
  return { id: 'p', fen, solution: moves.split(' '), themes: [], rating: null, ...more };
}
