import { expect, it } from 'vitest';
import { withoutPunctuation } from '../../../src/platform/router/punctuation';

it.each(['', '.', '...', '?!', ').', '”,', '»', '…', '">'])('drops %j from a link', (ending) => {
  for (const link of [
    '/',
    '/lobby',
    '/players/ann_-',
    '/review/abc?ply=3',
    '/reset-password#a-b',
  ]) {
    const { href } = new URL(link + ending, 'https://club.example');
    expect(withoutPunctuation(href)).toBe(`https://club.example${link}`);
  }
});
