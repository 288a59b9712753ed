import { expect, it } from 'vitest';
import { speak } from '../../support/language';

it('translates the names that the server made up, and no other text', async () => {
  await speak('de');
  const { parseWithNames } = await import('../../../src/core/language/names');

  const served = { seats: [{ name: 'Guest' }, { name: 'Guest star' }], white: 'Deleted player' };
  expect(parseWithNames(JSON.stringify({ ...served, text: 'Guest' }))).toEqual({
    seats: [{ name: 'Gast' }, { name: 'Guest star' }],
    white: 'Gelöschte Person',
    text: 'Guest',
  });
});
