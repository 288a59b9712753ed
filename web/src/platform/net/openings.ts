/** Openings by the first three fields of a FEN. */
export interface OpeningBook {
  readonly openings?: Readonly<Partial<Record<string, readonly [eco: string, name: string]>>>;
}

const books = new Map<string, Promise<OpeningBook | null>>();

/** Fetches each book once. Resolves to null if that fails, and tries again when next asked. */
export function fetchBook(address: string): Promise<OpeningBook | null> {
  const book =
    books.get(address) ??
    fetch(address)
      .then((response) => {
        if (!response.ok) throw new Error(`${address} answered ${response.status}`);
        return response.json() as Promise<OpeningBook>;
      })
      .catch(() => {
        books.delete(address);
        return null;
      });
  books.set(address, book);
  return book;
}
