import { isPieceType, type PieceType } from '../../core/chess/piece';
import { parsePlacement, STANDARD_BOARD } from '../../core/chess/placement';
import { isSquare, type Square } from '../../core/chess/square';
import type { Frame } from '../../core/protocol/frames';
import { Observable } from '../../platform/state/observable';
import { keyOf } from '../../platform/storage/player-keys';
import { StoredValue, type Fields } from '../../platform/storage/stored-value';
import * as model from './model';

interface Stored {
  readonly phantoms: Partial<Record<Square, PieceType>>;
}

/** One game's phantoms, saved in this browser on every change. */
export class PhantomStore extends Observable {
  /** Null unless the viewer is playing a live game with hidden pieces. */
  phantoms: model.Phantoms | null = null;
  private known: model.Known = new Set();
  private cleared: model.Phantoms | null = null;
  private readonly storedValue: StoredValue<Stored>;

  private constructor(key: string) {
    super();
    this.storedValue = new StoredValue(key, 1, parseStored);
  }

  static loadForGame(gameId: string, username?: string): PhantomStore {
    return new PhantomStore(keyOf(`bc:phantoms:${gameId}`, username));
  }

  /**
   * Creates the phantoms when a game starts, removes any on known squares, and deletes all at the
   * end.
   */
  follow({ status, mode, you, view, startBoard }: Frame): void {
    if (status === 'active' && mode !== 'vanilla' && you) {
      this.known = view.visible ? new Set(view.visible) : parsePlacement(view.board);
      this.phantoms ??= model.seed(startBoard ?? STANDARD_BOARD, you);
      this.edit((phantoms) => model.displace(phantoms, this.known));
      return;
    }
    if (status === 'finished' || status === 'aborted') this.storedValue.remove();
    this.phantoms = null;
    this.notify();
  }

  /** Reloads the phantoms from storage, after another tab has changed them. */
  refresh(): void {
    if (!this.phantoms) return;
    this.phantoms = this.saved() ?? this.phantoms;
    this.notify();
  }

  place(square: Square, type: PieceType): void {
    this.edit((phantoms) => model.place(phantoms, square, type, this.known));
  }

  move(from: Square, to: Square): void {
    this.edit((phantoms) => model.move(phantoms, from, to, this.known));
  }

  remove(square: Square): void {
    this.edit((phantoms) => model.remove(phantoms, square));
  }

  clear(): void {
    if (this.phantoms?.size) this.cleared = this.phantoms;
    this.edit(() => new Map());
  }

  /** Whether the board is empty and `restore` has something to bring back. */
  get canRestore(): boolean {
    return this.cleared !== null && this.phantoms?.size === 0;
  }

  restore(): void {
    this.edit((phantoms) => model.displace(this.cleared ?? phantoms, this.known));
    this.cleared = null;
  }

  private edit(change: (phantoms: model.Phantoms) => model.Phantoms): void {
    if (!this.phantoms) return;
    this.phantoms = change(this.saved() ?? this.phantoms);
    this.storedValue.write({ phantoms: Object.fromEntries(this.phantoms) });
    this.notify();
  }

  private saved(): model.Phantoms | null {
    const stored = this.storedValue.read();
    return stored && new Map(Object.entries(stored.phantoms) as [Square, PieceType][]);
  }
}

function parseStored({ phantoms }: Fields): Stored | null {
  if (typeof phantoms !== 'object' || !phantoms) return null;
  const valid = Object.entries(phantoms).filter(([at, type]) => isSquare(at) && isPieceType(type));
  return { phantoms: Object.fromEntries(valid) };
}
