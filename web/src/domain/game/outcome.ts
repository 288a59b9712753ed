import { msg, str } from '@lit/localize';
import { COLOR_NAMES, type Color } from '../../core/chess/piece';
import type { Result } from '../../core/protocol/frames';

/** The end of the sentences in `describeOutcome`. */
const REASONS: Partial<Record<string, string>> = {
  checkmate: msg('by checkmate'),
  king_captured: msg('by capture of the king'),
  resignation: msg('by resignation'),
  abandonment: msg('by abandonment'),
  timeout: msg('on time'),
  agreement: msg('by agreement'),
  stalemate: msg('by stalemate'),
  insufficient: msg('by insufficient material'),
  threefold: msg('by threefold repetition'),
  fivefold: msg('by fivefold repetition'),
  fifty: msg('by the fifty-move rule'),
  seventyfive: msg('by the seventy-five-move rule'),
  move_limit: msg('by the limit of 1,000 moves'),
};

export function winnerOf(result: Result): Color | null {
  if (result === '1/2-1/2') return null;
  return result === '1-0' ? 'w' : 'b';
}

/** Returns text such as "You won by checkmate", or "White won on time" for a spectator. */
export function describeOutcome(result: Result, reason: string, you: Color | null): string {
  const winner = winnerOf(result);
  const how = REASONS[reason] ?? `(${reason.replaceAll('_', ' ')})`;
  if (!winner) return msg(str`Draw ${how}`);
  if (!you) return msg(str`${COLOR_NAMES[winner]} won ${how}`);
  return winner === you ? msg(str`You won ${how}`) : msg(str`You lost ${how}`);
}

export function formatResult(result: Result | '0-0'): string {
  return result.replaceAll('1/2', '½').replace('-', '–');
}
