import { msg, str } from '@lit/localize';
import { turnOf } from '../../../domain/tree/model/fen';
import { playLine } from '../../../domain/tree/model/moves';
import type { Puzzle } from './puzzle';

export function titleOf({ name, origin, fen }: Puzzle): string {
  if (origin) return msg(str`Missed at move ${moveNumberOf(fen)}`);
  return name ? msg(str`Puzzle ${name}`) : msg('Puzzle');
}

export function ratingOf({ rating, origin }: Puzzle): string {
  if (origin) return msg('From your games');
  return rating === null ? msg('Not rated') : msg(str`Rated ${rating}`);
}

/** Formats as "25… Be6 26. Nf4", with a no-break space between each number and its move. */
export function writeLine(fen: string, moves: readonly string[]): string {
  const line = playLine(fen, moves);
  const written = line.map(({ san }, index) => {
    const before = line[index - 1]?.fen ?? fen;
    if (turnOf(before) === 'w') return `${moveNumberOf(before)}.\u00a0${san}`;
    return index === 0 ? `${moveNumberOf(before)}…\u00a0${san}` : san;
  });
  return written.join(' ');
}

function moveNumberOf(fen: string): string {
  return fen.split(' ')[5] ?? '1';
}
