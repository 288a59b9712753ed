export type Fields = Readonly<Record<string, unknown>>;

/**
 * One versioned JSON object in localStorage. Never throws.
 *
 * Reads go to the storage every time, so they see what other tabs wrote. Once a write has failed
 * (storage is blocked or full) the value lives in memory, until the page closes.
 */
export class StoredValue<T extends object> {
  private unsaved: T | null = null;

  constructor(
    private readonly key: string,
    private readonly version: number,
    /** Validates stored fields; null rejects them. */
    private readonly parse: (fields: Fields) => T | null,
  ) {}

  /** Returns null if the value is missing, damaged or of another version. */
  read(): T | null {
    if (this.unsaved) return this.unsaved;
    try {
      const fields = JSON.parse(localStorage.getItem(this.key) ?? 'null') as Fields | null;
      return fields?.version === this.version ? this.parse(fields) : null;
    } catch {
      return null;
    }
  }

  write(value: T): void {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: this.version, ...value }));
      this.unsaved = null;
    } catch {
      this.unsaved = value;
    }
  }

  remove(): void {
    this.unsaved = null;
    try {
      localStorage.removeItem(this.key);
    } catch {
      // Storage is blocked, so there is nothing to remove.
    }
  }
}
