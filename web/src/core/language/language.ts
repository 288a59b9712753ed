/** Each language under its own name for itself. `lit-localize.json` lists them too. */
export const LANGUAGES = { en: 'English', de: 'Deutsch', es: 'Español' } as const;

export type Language = keyof typeof LANGUAGES;

export interface Locale {
  readonly language: Language;
  /** The language with the player's region, such as `de-AT`, for `Intl` and the voice. */
  readonly tag: string;
}

const ENGLISH: Locale = { language: 'en', tag: 'en' };

let current = ENGLISH;

/** The locale of the page's text. It is set before any page's code runs, and never changes. */
export function locale(): Locale {
  return current;
}

export function setLocale(next: Locale): void {
  current = next;
}

export function isLanguage(code: unknown): code is Language {
  return Object.keys(LANGUAGES).some((language) => language === code);
}

/** The player's chosen language, or else the first of the browser's that there is text for. */
export function pickLocale(chosen: Language | null, browserTags: readonly string[]): Locale {
  const offered = browserTags.flatMap((text): Locale | [] => {
    const parsed = parseTag(text);
    return isLanguage(parsed?.language) ? { language: parsed.language, tag: parsed.baseName } : [];
  });
  if (!chosen) return offered[0] ?? ENGLISH;
  return offered.find(({ language }) => language === chosen) ?? { language: chosen, tag: chosen };
}

/** Some systems report a tag that `Intl` refuses, such as `en-US@posix`. */
function parseTag(text: string): Intl.Locale | null {
  try {
    return new Intl.Locale(text);
  } catch {
    return null;
  }
}
