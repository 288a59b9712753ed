import { expect, it } from 'vitest';
import { readFilters } from '../../../src/features/history/filters';

it('keeps only the filters in a URL that the server accepts', () => {
  const filters = readFilters('?name=+a%26b+&mode=constructor&color=b&outcome=&cursor=1');
  expect(Object.fromEntries(filters)).toEqual({ color: 'b', name: 'a&b' });
});
