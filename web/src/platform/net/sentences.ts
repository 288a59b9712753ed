import { formatNumber } from '../../core/language/format';

/**
 * Wordings for the server's English, by how each of its sentences begins. `{}` stands for a part
 * that varies, which the wording is given. The first that fits is taken.
 */
export type Sentences = Readonly<Record<string, (...parts: string[]) => string>>;

export function reword(served: string, sentences: Sentences): string | undefined {
  for (const [beginning, wording] of Object.entries(sentences)) {
    const literals = beginning.split('{}').map((text) => text.replace(/\W/g, '\\$&'));
    const parts = new RegExp(`^${literals.join('(.*?)')}`).exec(served)?.slice(1);
    if (parts) return wording(...parts.map(withOwnSeparators));
  }
  return undefined;
}

/** A German would read "5,000" as five. */
function withOwnSeparators(part: string): string {
  return /^\d{1,3}(,\d{3})+$/.test(part) ? formatNumber(Number(part.replaceAll(',', ''))) : part;
}
