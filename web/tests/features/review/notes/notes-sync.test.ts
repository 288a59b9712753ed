import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { RequestError } from '../../../../src/platform/net/http';
import type { Notes } from '../../../../src/core/protocol/review';
import { mergeEdits } from '../../../../src/features/review/notes/merge';
import {
  NotesSync,
  SAVE_DELAY_MS,
  RETRY_MS,
  type NotesStore,
} from '../../../../src/features/review/notes/notes-sync';
import { createGame } from '../../../../src/domain/tree';
import { stubStorage } from '../../../support/storage';

class FakeNotesStore implements NotesStore {
  notes: Notes = { pgn: null, revision: 0 };
  offline = false;

  read(): Promise<Notes> {
    return Promise.resolve(this.notes);
  }

  write({ pgn, revision }: Notes): Promise<Notes> {
    if (this.offline) return Promise.reject(new RequestError(0, 'Offline'));
    if (revision !== this.notes.revision) return Promise.reject(new RequestError(409, 'Stale'));
    this.notes = { pgn, revision: revision + 1 };
    return this.read();
  }
}

const movesOf = (pgn: string | null) => pgn?.split('\n\n')[1]?.replaceAll('\n', ' ').trim();

describe('syncing notes', () => {
  let store: FakeNotesStore;
  let storage: Map<string, string>;
  const open = () => new NotesSync('g', '1. e4 e5 *', store.notes, store);
  const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

  beforeEach(() => {
    vi.useFakeTimers();
    store = new FakeNotesStore();
    storage = stubStorage();
  });
  afterEach(() => void vi.useRealTimers());

  it('saves a run of edits once, and does not save on navigation', async () => {
    const notesSync = open();
    notesSync.game.goToEnd();
    await wait(SAVE_DELAY_MS);
    expect(notesSync.state).toBe('untouched');
    notesSync.game.playMove('Nf3');
    await wait(SAVE_DELAY_MS / 2);
    notesSync.game.setComment(1, 'Fine');
    await wait(SAVE_DELAY_MS);
    expect(movesOf(store.notes.pgn)).toBe('1. e4 { Fine } 1... e5 2. Nf3 *');
    expect([notesSync.state, store.notes.revision, storage.size]).toEqual(['saved', 1, 0]);
  });

  it('tries a failed save again', async () => {
    const notesSync = open();
    store.offline = true;
    notesSync.game.toggleNag(1, 1);
    await wait(SAVE_DELAY_MS);
    expect([notesSync.state, notesSync.problem]).toEqual(['unsaved', 'Offline']);
    store.offline = false;
    await wait(RETRY_MS);
    expect([notesSync.state, notesSync.problem]).toEqual(['saved', '']);
  });

  it('recovers what two tabs could not save before they closed', async () => {
    store.offline = true;
    const tabs = [open(), open()];
    await wait(0);
    for (const [index, tab] of tabs.entries()) {
      tab.game.setComment(index + 1, `Tab ${index}`);
      await wait(SAVE_DELAY_MS);
      tab.close();
    }
    await wait(0);
    store.offline = false;
    open();
    await wait(SAVE_DELAY_MS);
    expect(movesOf(store.notes.pgn)).toBe('1. e4 { Tab 0 } 1... e5 { Tab 1 } *');
  });

  it('merges with a tab that saved first', async () => {
    const [first, second] = [open(), open()];
    await wait(0);
    first.game.playMove('d4');
    await wait(SAVE_DELAY_MS);
    second.game.playMove('c4');
    await wait(2 * SAVE_DELAY_MS);
    expect(movesOf(store.notes.pgn)).toBe('1. e4 ( 1. c4 ) ( 1. d4 ) 1... e5 *');
    expect(second.game.getCurrentFen()).toContain('2P5');
  });

  it('leaves nothing behind when discarded', async () => {
    const notesSync = open();
    notesSync.game.playMove('d4');
    await wait(SAVE_DELAY_MS);
    notesSync.game.playMove('d5');
    await wait(0);
    await notesSync.discard();
    notesSync.close();
    await wait(RETRY_MS);
    expect([store.notes.pgn, storage.size]).toEqual([null, 0]);
  });
});

describe('merging', () => {
  it.each([
    ['e4 {a}', 'e4 {a}', 'e4', '1. e4 *'],
    ['e4 {a}', 'e4 {b}', 'e4 {c}', '1. e4 { c b } *'],
    ['e4', 'e4 {a b}', 'e4 {a}', '1. e4 { a b } *'],
    ['e4 $1', 'e4 $1 $14', 'e4 $2', '1. e4 $2 $14 *'],
    ['e4 {[%csl Ra1]}', 'e4 {[%csl Ra1,Gb1]}', 'e4 {[%csl Bc1]}', '1. e4 { [%csl Gb1,Bc1] } *'],
    ['e4 (d4)', 'e4 (d4)', 'e4', '1. e4 *'],
    ['e4 (d4)', 'e4', 'e4 (d4)', '1. e4 *'],
    ['e4 (d4)', 'e4 (d4 d5)', 'e4', '1. e4 ( 1. d4 d5 ) *'],
    ['e4 (d4)', 'e4', 'e4 (d4 {a})', '1. e4 ( 1. d4 { a } ) *'],
    ['e4 (d4)', 'e4 (d4) e5', 'd4 (e4)', '1. d4 ( 1. e4 e5 ) *'],
  ])('from %s, mine %s and theirs %s', (base, mine, theirs, merged) => {
    const game = createGame(mine);
    mergeEdits(game, base, theirs);
    expect(movesOf(game.getPgn())).toBe(merged);
  });
});
