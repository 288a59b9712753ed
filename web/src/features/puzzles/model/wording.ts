import { turnOf } from '../../../domain/tree/model/fen';
import { playLine } from '../../../domain/tree/model/moves';
import type { Puzzle } from './puzzle';

export function titleOf({ name, origin, fen }: Puzzle): string {
  if (origin) return `Missed at move ${moveNumberOf(fen)}`;
  return name ? `Puzzle ${name}` : 'Puzzle';
}

export function ratingOf({ rating, origin }: Puzzle): string {
  if (origin) return 'From your games';
  return rating === null ? 'Not rated' : `Rated ${rating}`;
}

/** Returns "Mate in 2" for `mateIn2`. */
export function nameTheme(theme: string): string {
  const words = theme.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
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
