import { Observable } from '../state/observable';

/**
 * `unsaved`: storage is full or blocked. `unreadable`: the data is damaged or of another version.
 */
export type StorageProblem = 'unsaved' | 'unreadable';

/**
 * A versioned list in localStorage, newest first. Never throws.
 *
 * Unlike a `StoredValue`, it reports problems and never overwrites data that it could not read.
 * Items that cannot be saved stay in memory, and are retried with the next ones added.
 */
export class StoredList<T> extends Observable {
  private unsaved: readonly T[] = [];
  private parsed: { text: string | null; items: readonly T[] | null } = { text: null, items: [] };

  constructor(
    private readonly key: string,
    private readonly version: number,
    /** Beyond this many, the oldest are dropped. */
    readonly capacity: number,
    private readonly isItem: (value: unknown) => value is T,
  ) {
    super();
  }

  /** Read from the storage each time, so that what another tab added is there too. */
  get items(): readonly T[] {
    return [...this.unsaved, ...(this.stored() ?? [])].slice(0, this.capacity);
  }

  get problem(): StorageProblem | null {
    if (!this.stored()) return 'unreadable';
    return this.unsaved.length > 0 ? 'unsaved' : null;
  }

  add(items: readonly T[]): void {
    this.unsaved = [...items, ...this.unsaved];
    if (this.stored()) this.save();
    this.notify();
  }

  /** Overwrites what is stored, even if it is unreadable, with the items that are available. */
  repair(): void {
    this.save();
    this.notify();
  }

  clear(): void {
    this.unsaved = [];
    try {
      localStorage.removeItem(this.key);
    } catch {
      // Storage is blocked, so there is nothing to remove.
    }
    this.notify();
  }

  private save(): void {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: this.version, items: this.items }));
      this.unsaved = [];
    } catch {
      // The items stay in `unsaved`, which `problem` reports.
    }
  }

  /** Returns null if what is stored cannot be read. */
  private stored(): readonly T[] | null {
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      return [];
    }
    if (text !== this.parsed.text)
      this.parsed = { text, items: text === null ? [] : this.parse(text) };
    return this.parsed.items;
  }

  private parse(text: string): readonly T[] | null {
    try {
      const { version, items } = JSON.parse(text) as { version: unknown; items: unknown[] };
      return version === this.version ? items.filter(this.isItem) : null;
    } catch {
      return null;
    }
  }
}
