import { msg, str } from '@lit/localize';

// Numeric annotation glyphs: `$1` is "!", `$18` is "+−".

export interface NagMeaning {
  readonly nag: number;
  readonly symbol: string;
  readonly name: string;
}

type Entry = readonly [nag: number, symbol: string, name: string];

const meanings = (...entries: Entry[]): readonly NagMeaning[] =>
  entries.map(([nag, symbol, name]) => ({ nag, symbol, name }));

export const MOVE_NAGS = meanings(
  [3, '!!', msg('Brilliant move')],
  [1, '!', msg('Good move')],
  [5, '!?', msg('Interesting move')],
  [6, '?!', msg('Dubious move')],
  [2, '?', msg('Mistake')],
  [4, '??', msg('Blunder')],
);

export const FURTHER_NAGS = meanings(
  [18, '+−', msg('White is winning')],
  [16, '±', msg('White is better')],
  [14, '⩲', msg('White is slightly better')],
  [10, '=', msg('Equal position')],
  [15, '⩱', msg('Black is slightly better')],
  [17, '∓', msg('Black is better')],
  [19, '−+', msg('Black is winning')],
  [13, '∞', msg('Unclear position')],
  [7, '□', msg('Only move')],
  [22, '⊙', msg('Zugzwang')],
  [32, '⟳', msg('Lead in development')],
  [36, '↑', msg('Initiative')],
  [40, '→', msg('Attack')],
  [44, '=∞', msg('Compensation')],
  [132, '⇆', msg('Counterplay')],
  [138, '⊕', msg('Time trouble')],
  [140, '∆', msg('With the idea')],
  [146, 'N', msg('Novelty')],
);

const KNOWN = [...MOVE_NAGS, ...FURTHER_NAGS];

export function isNag(nag: number): boolean {
  return Number.isInteger(nag) && nag >= 0 && nag <= 255;
}

/** Returns a NAG's symbol and name. An unknown NAG is shown as its number. */
export function meaningOf(nag: number): NagMeaning {
  const known = KNOWN.find((meaning) => meaning.nag === whiteMember(nag));
  return known ?? { nag, symbol: `$${nag}`, name: msg(str`Annotation ${nag}`) };
}

/** Whether the list has the NAG. The two NAGs of a White/Black pair count as the same. */
export function hasNag(nags: readonly number[] | null, nag: number): boolean {
  return nags?.some((held) => whiteMember(held) === whiteMember(nag)) ?? false;
}

/**
 * Removes the NAG if it is present. Otherwise adds it, replacing any other of the same class. For a
 * White/Black pair, the NAG for the side that moved is added.
 */
export function toggled(nags: readonly number[] | null, nag: number, mover: 'w' | 'b'): number[] {
  const held = nags ?? [];
  if (hasNag(held, nag)) return held.filter((other) => whiteMember(other) !== whiteMember(nag));
  const member = whiteMember(nag) + (isPaired(nag) && mover === 'b' ? 1 : 0);
  const others = held.filter((other) => classOf(other) !== classOf(nag));
  return [...others, member].sort((a, b) => a - b);
}

/** From $22 to $139, NAGs come in pairs: the even one is for White and the next one for Black. */
function isPaired(nag: number): boolean {
  return nag >= 22 && nag <= 139;
}

function whiteMember(nag: number): number {
  return isPaired(nag) ? nag - (nag % 2) : nag;
}

function classOf(nag: number): 'move' | 'position' | number {
  if (nag >= 1 && nag <= 9) return 'move';
  return nag >= 10 && nag <= 21 ? 'position' : whiteMember(nag);
}
