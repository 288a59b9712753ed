import { afterEach, expect, it } from 'vitest';
import { pickLocale, setLocale } from '../../../src/core/language/language';
import { wordRefusal } from '../../../src/platform/net/refusals';

const BAD_FEN = { code: 'bad_fen', message: 'Black has no king.' };

afterEach(() => setLocale(pickLocale('en', [])));

it('keeps the server’s own words in English', () => {
  expect(wordRefusal(BAD_FEN)).toBe('Black has no king.');
});

it('goes by the sentence in another language, then by the code, and never keeps the English', () => {
  setLocale(pickLocale('de', []));
  const tooMany = 'You have 1,000 unfinished games. Finish some first.';
  expect(wordRefusal({ code: 'quota_exceeded', message: tooMany })).toContain('1.000 unfinished');
  expect(wordRefusal(BAD_FEN)).toBe('A game cannot begin from that position.');
  expect(wordRefusal({ code: 'from_a_later_release', message: 'No.' })).toMatch(/^Something went/);
});
