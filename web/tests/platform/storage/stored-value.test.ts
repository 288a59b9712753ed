import { expect, test } from 'vitest';
import { StoredValue } from '../../../src/platform/storage/stored-value';
import { stubBlockedStorage, stubStorage } from '../../support/storage';

const value = () => new StoredValue('key', 2, ({ n }) => (typeof n === 'number' ? { n } : null));

test('a value is stored with its version', () => {
  const storage = stubStorage();
  value().write({ n: 1 });
  expect([storage.get('key'), value().read()]).toEqual(['{"version":2,"n":1}', { n: 1 }]);
});

test.each(['{', 'null', '7', '{"version":1,"n":1}', '{"version":2,"n":"one"}'])(
  '%s is read as null',
  (stored) => {
    stubStorage().set('key', stored);
    expect(value().read()).toBeNull();
  },
);

test('without storage a value lasts as long as the page', () => {
  stubBlockedStorage();
  const kept = value();
  kept.write({ n: 1 });
  expect(kept.read()).toEqual({ n: 1 });
  kept.remove();
  expect(kept.read()).toBeNull();
});
