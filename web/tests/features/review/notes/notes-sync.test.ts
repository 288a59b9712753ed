import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { RequestError } from '../../../../src/platform/net/http';
import type { Notes } from '../../../../src/core/protocol/review';
import { mergeEdits } from '../../../../src/features/review/notes/merge';
import {
  Notebook,
  QUIET_MS,
  RETRY_MS,
  type Shelf,
} from '../../../../src/features/review/notes/notes-sync';
import { createGame } from '../../../../src/domain/tree';
import { stubStorage } from '../../../support/storage';

class FakeShelf implements Shelf {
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

describe('a notebook', () => {
  let shelf: FakeShelf;
  let storage: Map<string, string>;
  const open = () => new Notebook('g', '1. e4 e5 *', shelf.notes, shelf);
  const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

  beforeEach(() => {
    vi.useFakeTimers();
    shelf = new FakeShelf();
    storage = stubStorage();
  });
  afterEach(() => void vi.useRealTimers());

  it('saves a run of edits once, and stepping never', async () => {
    const notebook = open();
    notebook.game.goToEnd();
    await wait(QUIET_MS);
    expect(notebook.state).toBe('untouched');
    notebook.game.playMove('Nf3');
    await wait(QUIET_MS / 2);
    notebook.game.setComment(1, 'Fine');
    await wait(QUIET_MS);
    expect(movesOf(shelf.notes.pgn)).toBe('1. e4 { Fine } 1... e5 2. Nf3 *');
    expect([notebook.state, shelf.notes.revision, storage.size]).toEqual(['saved', 1, 0]);
  });

  it('tries a failed save again', async () => {
    const notebook = open();
    shelf.offline = true;
    notebook.game.toggleNag(1, 1);
    await wait(QUIET_MS);
    expect([notebook.state, notebook.problem]).toEqual(['unsaved', 'Offline']);
    shelf.offline = false;
    await wait(RETRY_MS);
    expect([notebook.state, notebook.problem]).toEqual(['saved', '']);
  });

  it('recovers what two tabs could not save before they closed', async () => {
    shelf.offline = true;
    const tabs = [open(), open()];
    await wait(0);
    for (const [index, tab] of tabs.entries()) {
      tab.game.setComment(index + 1, `Tab ${index}`);
      await wait(QUIET_MS);
      tab.close();
    }
    await wait(0);
    shelf.offline = false;
    open();
    await wait(QUIET_MS);
    expect(movesOf(shelf.notes.pgn)).toBe('1. e4 { Tab 0 } 1... e5 { Tab 1 } *');
  });

  it('merges with a tab that saved first', async () => {
    const [first, second] = [open(), open()];
    await wait(0);
    first.game.playMove('d4');
    await wait(QUIET_MS);
    second.game.playMove('c4');
    await wait(2 * QUIET_MS);
    expect(movesOf(shelf.notes.pgn)).toBe('1. e4 ( 1. c4 ) ( 1. d4 ) 1... e5 *');
    expect(second.game.getCurrentFen()).toContain('2P5');
  });

  it('leaves nothing behind when discarded', async () => {
    const notebook = open();
    notebook.game.playMove('d4');
    await wait(QUIET_MS);
    notebook.game.playMove('d5');
    await wait(0);
    await notebook.discard();
    notebook.close();
    await wait(RETRY_MS);
    expect([shelf.notes.pgn, storage.size]).toEqual([null, 0]);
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
