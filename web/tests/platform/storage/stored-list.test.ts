import { describe, expect, it, vi } from 'vitest';
import { StoredList } from '../../../src/platform/storage/stored-list';
import { stubBlockedStorage, stubStorage } from '../../support/storage';

const numbers = () => new StoredList('key', 1, 3, (item) => typeof item === 'number');

describe('a stored list', () => {
  it('keeps the newest items, whichever tab added them', () => {
    stubStorage();
    const [here, there] = [numbers(), numbers()];
    for (const item of [1, 2, 3, 4]) (item % 2 ? here : there).add([item]);
    expect(here.items).toEqual([4, 3, 2]);
  });

  it('works in memory when storage is blocked, and reports the problem', () => {
    stubBlockedStorage();
    const list = numbers();
    list.add([1]);
    expect([list.items, list.problem]).toEqual([[1], 'unsaved']);
  });

  it('saves the items that did not fit once storage has room', () => {
    stubStorage();
    const list = numbers();
    vi.spyOn(localStorage, 'setItem').mockImplementationOnce(() => {
      throw new Error('Storage is full');
    });
    list.add([1]);
    list.add([2]);
    expect([numbers().items, list.problem]).toEqual([[2, 1], null]);
  });

  it.each(['{"version":1,"ite', 'null', '{"version":1}', '{"version":2,"items":[7]}'])(
    'overwrites %s only when repaired',
    (text) => {
      const stored = stubStorage().set('key', text);
      const list = numbers();
      list.add([1]);
      expect([list.items, list.problem, stored.get('key')]).toEqual([[1], 'unreadable', text]);
      list.repair();
      expect([numbers().items, list.problem]).toEqual([[1], null]);
    },
  );
});
