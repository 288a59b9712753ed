// The letters that other languages use for the king, queen, rook, bishop and knight.

export interface Language {
  readonly name: string;
  readonly letters: string;
}

export const ENGLISH: Language = { name: 'English', letters: 'KQRBN' };
export const OTHER_LANGUAGES: readonly Language[] = [
  { name: 'German', letters: 'KDTLS' },
  { name: 'Dutch', letters: 'KDTLP' },
  { name: 'French', letters: 'RDTFC' },
  { name: 'Spanish or Italian', letters: 'RDTAC' },
];

/** Returns the move with English letters. A letter that the language lacks makes it unreadable. */
export function toEnglish(move: string, language: Language): string {
  if (language === ENGLISH) return move.replace(/^P/, '');
  return move.replace(/[A-NP-Y]/g, (it) => ENGLISH.letters[language.letters.indexOf(it)] ?? '?');
}
