import { describe, expect, it, vi } from 'vitest';
import { Shelf } from '../../../src/platform/storage/stored-list';
import { stubBlockedStorage, stubStorage } from '../../support/storage';

const numbers = () => new Shelf('key', 1, 3, (item) => typeof item === 'number');

describe('a shelf', () => {
  it('keeps the newest items, whichever tab added them', () => {
    stubStorage();
    const [here, there] = [numbers(), numbers()];
    for (const item of [1, 2, 3, 4]) (item % 2 ? here : there).add([item]);
    expect(here.items).toEqual([4, 3, 2]);
  });

  it('works in memory when storage is blocked, and says so', () => {
    stubBlockedStorage();
    const shelf = numbers();
    shelf.add([1]);
    expect([shelf.items, shelf.trouble]).toEqual([[1], 'unsaved']);
  });

  it('saves what a full storage refused once there is room', () => {
    stubStorage();
    const shelf = numbers();
    vi.spyOn(localStorage, 'setItem').mockImplementationOnce(() => {
      throw new Error('Storage is full');
    });
    shelf.add([1]);
    shelf.add([2]);
    expect([numbers().items, shelf.trouble]).toEqual([[2, 1], null]);
  });

  it.each(['{"version":1,"ite', 'null', '{"version":1}', '{"version":2,"items":[7]}'])(
    'writes over %s only when told to',
    (text) => {
      const stored = stubStorage().set('key', text);
      const shelf = numbers();
      shelf.add([1]);
      expect([shelf.items, shelf.trouble, stored.get('key')]).toEqual([[1], 'unreadable', text]);
      shelf.repair();
      expect([numbers().items, shelf.trouble]).toEqual([[1], null]);
    },
  );
});
