import { messageOf, RequestError } from '../../../platform/net/http';
import { identity } from '../../../platform/net/identity';
import type { Notes } from '../../../core/protocol/review';
import { Observable } from '../../../platform/state/observable';
import { StoredValue } from '../../../platform/storage/stored-value';
import type { Game } from '../../../domain/tree/model/contract';
import { createGame } from '../../../domain/tree/game';
import { UnreadableError } from '../../../domain/tree/model/unreadable';
import { mergeEdits } from './merge';

export const SAVE_DELAY_MS = 600;
export const RETRY_MS = 5000;
const STALE = 409;
const TOO_LARGE = 413;

/** Where one player's notes on one game are kept. */
export interface NotesStore {
  read(): Promise<Notes>;
  write(notes: Notes): Promise<Notes>;
}

/** Edits that the server does not have yet: the PGN before them (`base`) and after them (`pgn`). */
interface NotesDraft {
  readonly base: string;
  readonly pgn: string;
}

/**
 * Saves a game's edits to browser storage at once, and to the server after a pause. Edits that
 * another tab or device has saved meanwhile are merged in, never overwritten.
 */
export class NotesSync extends Observable {
  readonly game: Game;
  /** Why the last save failed, until one succeeds. */
  problem = '';

  private readonly drafts: StoredValue<NotesDraft>;
  private readonly unsubscribe: () => void;
  private saved: Notes;
  /**
   * The server's copy (`base`) and this tab's (`pgn`), both from `getPgn` so that they compare
   * equal.
   */
  private base: string;
  private pgn: string;
  private timer?: ReturnType<typeof setTimeout>;
  private lastSave = Promise.resolve();
  private closed = false;

  /** Throws `UnreadableError` if the notes, or the game, cannot be read. */
  constructor(
    gameId: string,
    private readonly original: string,
    notes: Notes,
    private readonly store: NotesStore,
  ) {
    super();
    this.drafts = new StoredValue(identity.ownKey(`bc:notes:${gameId}`), 1, ({ base, pgn }) =>
      typeof base === 'string' && typeof pgn === 'string' ? { base, pgn } : null,
    );
    this.saved = notes;
    this.game = createGame(notes.pgn ?? original);
    this.base = this.pgn = this.game.getPgn();

    // Batch the edits of one gesture, such as playing a whole line, into a single draft.
    let queued = false;
    this.unsubscribe = this.game.subscribe('tree', () => {
      if (queued) return;
      queued = true;
      queueMicrotask(() => {
        this.keepDraft();
        queued = false;
      });
    });
    this.adoptDraft();
  }

  get state(): 'untouched' | 'unsaved' | 'saved' {
    if (this.pgn !== this.base) return 'unsaved';
    return this.saved.pgn === null ? 'untouched' : 'saved';
  }

  /** Saves now, if there is anything to save. Never rejects. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    return (this.lastSave = this.lastSave.then(() => this.send()));
  }

  /** Stops watching and makes a last save. If that fails, the draft is kept for the next visit. */
  close(): void {
    this.closed = true;
    this.unsubscribe();
    void this.save();
  }

  /**
   * Deletes the edits from the server and this browser, and returns them. The object cannot be used
   * afterwards.
   */
  async discard(): Promise<string | null> {
    clearTimeout(this.timer);
    await this.lastSave;
    const saved = await discardNotes(this.store);
    const discarded = this.pgn === this.base ? saved : this.pgn;
    this.base = this.pgn;
    this.drafts.remove();
    return discarded;
  }

  private keepDraft(): void {
    this.adoptDraft();
    this.pgn = this.game.getPgn();
    if (this.pgn === this.base) {
      this.drafts.remove();
      this.problem = '';
    } else {
      this.drafts.write({ base: this.base, pgn: this.pgn });
      this.saveIn(SAVE_DELAY_MS);
    }
    this.notify();
  }

  /** Merges in a draft left by an earlier visit or another tab. */
  private adoptDraft(): void {
    const draft = this.drafts.read();
    try {
      if (draft && draft.pgn !== this.pgn) mergeEdits(this.game, draft.base, draft.pgn);
    } catch (error) {
      // Ignore a damaged draft, like any other damaged value in storage.
      if (!(error instanceof UnreadableError)) throw error;
    }
  }

  private async send(): Promise<void> {
    const { pgn } = this;
    if (pgn === this.base) return;
    try {
      await this.writeToServer(pgn);
      this.problem = '';
      this.keepDraft();
    } catch (error) {
      this.problem = messageOf(error);
      if (!failedWith(error, TOO_LARGE)) this.saveIn(RETRY_MS);
      this.notify();
    }
  }

  /**
   * Saves the PGN. If another save came first, merges that in instead and leaves the result
   * unsaved.
   */
  private async writeToServer(pgn: string): Promise<void> {
    try {
      this.saved = await this.store.write({ pgn, revision: this.saved.revision });
      this.base = pgn;
    } catch (error) {
      if (!failedWith(error, STALE)) throw error;
      const latest = await this.store.read();
      const theirs = createGame(latest.pgn ?? this.original).getPgn();
      mergeEdits(this.game, this.base, theirs);
      this.saved = latest;
      this.base = theirs;
    }
  }

  private saveIn(delay: number): void {
    clearTimeout(this.timer);
    if (!this.closed) this.timer = setTimeout(() => void this.save(), delay);
  }
}

/** Returns what they were. */
export async function discardNotes(store: NotesStore): Promise<string | null> {
  const { pgn, revision } = await store.read();
  await store.write({ pgn: null, revision });
  return pgn;
}

/** Brings discarded notes back, together with any made since on the `original` game. */
export async function restoreNotes(store: NotesStore, pgn: string, original = ''): Promise<void> {
  const { pgn: since, revision } = await store.read();
  const merged = (newer: string) => {
    const game = createGame(pgn);
    mergeEdits(game, original, newer);
    return game.getPgn();
  };
  await store.write({ pgn: since === null ? pgn : merged(since), revision });
}

function failedWith(error: unknown, status: number): boolean {
  return error instanceof RequestError && error.status === status;
}
