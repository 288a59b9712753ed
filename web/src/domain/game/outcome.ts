import { COLOR_NAMES, type Color } from '../../core/chess/piece';
import type { Result } from '../../core/protocol/frames';

const REASONS: Partial<Record<string, string>> = {
  timeout: 'on time',
  insufficient: 'by insufficient material',
  threefold: 'by threefold repetition',
  fivefold: 'by fivefold repetition',
  fifty: 'by the fifty-move rule',
  seventyfive: 'by the seventy-five-move rule',
};

export function winnerOf(result: Result): Color | null {
  if (result === '1/2-1/2') return null;
  return result === '1-0' ? 'w' : 'b';
}

/** Returns text such as "You won by checkmate", or "White won on time" for a spectator. */
export function describeOutcome(result: Result, reason: string, you: Color | null): string {
  const winner = winnerOf(result);
  const how = REASONS[reason] ?? `by ${reason}`;
  if (!winner) return `Draw ${how}`;
  if (!you) return `${COLOR_NAMES[winner]} won ${how}`;
  return `You ${winner === you ? 'won' : 'lost'} ${how}`;
}

export function formatResult(result: Result): string {
  return result.replaceAll('1/2', '½').replace('-', '–');
}
