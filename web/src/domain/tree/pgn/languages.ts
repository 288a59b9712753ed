// The letters that other languages use for the king, queen, rook, bishop and knight.

import { msg } from '@lit/localize';

export interface Language {
  readonly name: string;
  readonly letters: string;
}

export const ENGLISH: Language = { name: msg('English'), letters: 'KQRBN' };
export const OTHER_LANGUAGES: readonly Language[] = [
  { name: msg('German'), letters: 'KDTLS' },
  { name: msg('Dutch'), letters: 'KDTLP' },
  { name: msg('French'), letters: 'RDTFC' },
  { name: msg('Spanish or Italian'), letters: 'RDTAC' },
];

/** Returns the move with English letters. A letter that the language lacks makes it unreadable. */
export function toEnglish(move: string, language: Language): string {
  if (language === ENGLISH) return move.replace(/^P/, '');
  return move.replace(/[A-NP-Y]/g, (it) => ENGLISH.letters[language.letters.indexOf(it)] ?? '?');
}

/** Returns what a move in English may stand for: after a `b`, a pawn's move and a bishop's. */
export function spellingsOf(move: string): string[] {
  if (!/^(?:[kqrn]|b[xa-h])/.test(move)) return [move];
  const byPiece = move.charAt(0).toUpperCase() + move.slice(1);
  return /^bx?[ac][1-8](?![-xa-h])/.test(move) ? [move, byPiece] : [byPiece];
}
