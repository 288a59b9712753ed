import { afterEach, describe, expect, it } from 'vitest';
import { formatList, formatNumber } from '../../../src/core/language/format';
import { pickLocale, setLocale } from '../../../src/core/language/language';
import { plural } from '../../../src/core/language/plural';

describe('pickLocale', () => {
  it('takes the first of the browser’s languages that there is text for, with its region', () => {
    expect(pickLocale(null, ['fr-FR', 'de-AT', 'en'])).toEqual({ language: 'de', tag: 'de-AT' });
  });

  it('falls back to English', () => {
    expect(pickLocale(null, ['ja', 'en-US@posix', ''])).toEqual({ language: 'en', tag: 'en' });
  });

  it('puts the player’s choice first, and keeps the browser’s region for it', () => {
    expect(pickLocale('es', ['de', 'es-MX'])).toEqual({ language: 'es', tag: 'es-MX' });
    expect(pickLocale('es', ['de'])).toEqual({ language: 'es', tag: 'es' });
  });
});

describe('in another language', () => {
  afterEach(() => setLocale(pickLocale('en', [])));

  it('writes numbers and lists in its way', () => {
    setLocale(pickLocale('de', []));
    expect(formatNumber(12345.5)).toBe('12.345,5');
    expect(formatList(['a', 'b', 'c'], 'disjunction')).toBe('a, b oder c');
  });

  it('uses `other` for a plural form that English lacks', () => {
    setLocale(pickLocale('es', []));
    const forms = { one: 'partida', other: 'partidas' };
    expect([0, 1, 1_000_000].map((count) => plural(count, forms))).toEqual([
      'partidas',
      'partida',
      'partidas',
    ]);
  });
});
