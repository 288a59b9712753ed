import { afterEach, expect, it } from 'vitest';
import { pickLocale, setLocale } from '../../../src/core/language/language';
import { wordRefusal } from '../../../src/platform/net/refusals';

const BAD_FEN = { code: 'bad_fen', message: 'Black has no king.' };

afterEach(() => setLocale(pickLocale('en', [])));

it('keeps the server’s own words in English', () => {
  expect(wordRefusal(BAD_FEN)).toBe('Black has no king.');
});

it('goes by the code in another language, unless it does not know the code', () => {
  setLocale(pickLocale('de', []));
  expect(wordRefusal(BAD_FEN)).toBe('A game cannot begin from that position.');
  expect(wordRefusal({ code: 'from_a_later_release', message: 'No.' })).toBe('No.');
});
