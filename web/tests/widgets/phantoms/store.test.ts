import { beforeEach, expect, test } from 'vitest';
import { PhantomStore } from '../../../src/widgets/phantoms/store';
import { frameWith, type Changes } from '../../support/frames';
import { stubBlockedStorage, stubStorage } from '../../support/storage';

const KEY = 'bc:phantoms:game';
const DUEL: Changes = { startBoard: '3qk3/8/8/8/8/8/8/4K3', view: { board: '8/8/8/8/8/8/8/4K3' } };

let storage: Map<string, string>;
beforeEach(() => {
  storage = stubStorage();
});

function open(changes: Changes = DUEL): PhantomStore {
  const store = PhantomStore.loadForGame('game');
  store.follow(frameWith(changes));
  return store;
}

const standing = (store: PhantomStore) => Object.fromEntries(store.phantoms ?? []);

test("phantoms start as the opponent's pieces", () => {
  expect(standing(open())).toEqual({ d8: 'q', e8: 'k' });
  storage.clear();
  expect(open({}).phantoms?.size).toBe(16);
});

test.each<Changes>([{ mode: 'vanilla' }, { you: null }, { status: 'waiting' }])(
  'there are no phantoms with %o',
  (changes) => {
    expect([open(changes).phantoms, storage.size]).toEqual([null, 0]);
  },
);

test('a phantom that is moved onto another replaces it', () => {
  const store = open();
  store.move('d8', 'e8');
  expect(standing(store)).toEqual({ e8: 'q' });
});

test('a phantom cannot be put on an own piece', () => {
  const store = open();
  store.move('d8', 'e1');
  store.place('e1', 'n');
  expect(standing(store)).toEqual({ d8: 'q', e8: 'k' });
});

test('an own piece removes the phantom on its square permanently', () => {
  const store = open();
  store.follow(frameWith({ view: { board: '3R4/8/8/8/8/8/8/4K3' } }));
  store.follow(frameWith(DUEL));
  expect(standing(store)).toEqual({ e8: 'k' });
});

test('a reload keeps an emptied board empty', () => {
  open().clear();
  expect(standing(open())).toEqual({});
});

test('clearing can be undone', () => {
  const store = open();
  store.clear();
  expect(store.canRestore).toBe(true);
  store.restore();
  expect([standing(store), store.canRestore]).toEqual([{ d8: 'q', e8: 'k' }, false]);
});

test("two tabs keep each other's edits", () => {
  const [one, other] = [open(), open()];
  one.remove('d8');
  other.place('a5', 'p');
  one.refresh();
  expect(standing(one)).toEqual({ e8: 'k', a5: 'p' });
});

test('the end of the game deletes the stored phantoms', () => {
  const store = open();
  expect(storage.has(KEY)).toBe(true);
  store.follow(frameWith({ status: 'finished' }));
  expect([store.phantoms, storage.has(KEY)]).toEqual([null, false]);
});

test('damaged entries are dropped and the rest kept', () => {
  storage.set(KEY, JSON.stringify({ version: 1, phantoms: { z9: 'q', a1: 'x', c6: 'n' } }));
  expect(standing(open())).toEqual({ c6: 'n' });
});

test('phantoms work without storage', () => {
  stubBlockedStorage();
  const store = open();
  store.move('d8', 'd4');
  store.follow(frameWith(DUEL));
  expect(standing(store)).toEqual({ d4: 'q', e8: 'k' });
});
