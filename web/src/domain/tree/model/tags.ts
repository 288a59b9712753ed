import type { Header } from './contract';

const ROSTER = ['Event', 'Site', 'Date', 'Round', 'White', 'Black', 'Result'];
const UNKNOWN: Partial<Record<string, string>> = { Date: '????.??.??', Result: '*' };

export const RESULTS = ['1-0', '0-1', '1/2-1/2', '*'];

/** A game's tags. Names match in any case, and keep the spelling that they came with. */
export class Tags {
  private readonly tags = new Map<string, readonly [name: string, value: string]>();

  copy(): Tags {
    const copy = new Tags();
    for (const [key, tag] of this.tags) copy.tags.set(key, tag);
    return copy;
  }

  get(name: string): string | undefined {
    return this.tags.get(name.toLowerCase())?.[1];
  }

  /** Returns whether anything changed. A tag holds one line, so line breaks become spaces. */
  set(name: string, text: string | null | undefined): boolean {
    if (!/^\w[\w+#=:-]*$/.test(name)) throw new RangeError(`“${name}” cannot name a tag`);
    const key = name.toLowerCase();
    const value = text?.replace(/[\r\n\u2028\u2029]+/g, ' ');
    if (value === this.get(key)) return false;
    if (value === undefined) this.tags.delete(key);
    else this.tags.set(key, [this.tags.get(key)?.[0] ?? name, value]);
    return true;
  }

  toHeader(): Header {
    return Object.fromEntries([...this.tags].map(([key, [, value]]) => [key, value]));
  }

  /** The seven tags that PGN requires, in its order, and then the rest. */
  inExportOrder(): (readonly [name: string, value: string])[] {
    const roster = ROSTER.map((name) => [name, this.get(name) ?? UNKNOWN[name] ?? '?'] as const);
    const rest = [...this.tags].filter(([key]) => !ROSTER.some((n) => n.toLowerCase() === key));
    return [...roster, ...rest.map(([, tag]) => tag)];
  }
}
