import { msg } from '@lit/localize';
import type { FaultKind, JudgedGame } from '../../core/protocol/coach';

export interface Habit {
  readonly name: string;
  readonly kinds: readonly FaultKind[];
  /** Where to work on it. */
  readonly remedy: string;
}

export const HABITS: readonly Habit[] = [
  {
    name: msg('Chances missed'),
    kinds: ['missed_capture', 'missed_mate', 'missed_promotion'],
    remedy: '/puzzles',
  },
  {
    name: msg('Pieces put at risk'),
    kinds: ['left_in_danger', 'moved_into_danger', 'costly_capture', 'left_unguarded'],
    remedy: '/learn/pawn-tries',
  },
  { name: msg('Tries that could not work'), kinds: ['ruled_out'], remedy: '/learn/drills/refusal' },
  {
    name: msg('Slow or spoilt mates'),
    kinds: ['slow_mate', 'stalemate_risk'],
    remedy: '/learn/mate/rook',
  },
  {
    name: msg('Other bad moves'),
    kinds: ['bound_piece', 'bound_to_capture', 'weaker_position'],
    remedy: '/puzzles',
  },
];

/** With fewer games, two halves would show only luck. */
const GAMES_FOR_A_TREND = 4;

/** Rates are for 100 of the player's own moves. */
export interface Trend {
  readonly byGame: readonly number[];
  /** In the older half of the games, if there are enough. */
  readonly before?: number;
  readonly lately: number;
}

export function trendOf({ kinds }: Habit, oldestFirst: readonly JudgedGame[]): Trend {
  const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);
  const rate = (games: readonly JudgedGame[]) =>
    (100 * sum(games.flatMap(({ faults }) => kinds.map((kind) => faults[kind] ?? 0)))) /
    sum(games.map(({ moves }) => moves));
  const older = oldestFirst.length < GAMES_FOR_A_TREND ? 0 : Math.floor(oldestFirst.length / 2);
  return {
    byGame: oldestFirst.map((game) => rate([game])),
    before: older > 0 ? rate(oldestFirst.slice(0, older)) : undefined,
    lately: rate(oldestFirst.slice(older)),
  };
}
