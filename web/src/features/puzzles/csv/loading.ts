import type { Shelf } from '../../../platform/storage/stored-list';
import type { Puzzle } from '../model/puzzle';
import { FileFault } from './lines';
import { readPuzzles, type BadRow } from './reader';

const MOST_PROBLEMS_LISTED = 200;
const ROWS_BETWEEN_PAINTS = 200;

export interface Tally {
  added: number;
  /** Those that the shelf had already. */
  known: number;
  bad: number;
  /** The first of the bad rows. */
  problems: BadRow[];
  /** Why the file was not read to its end. */
  stop?: string;
}

/** Puts a file's new puzzles on a shelf until that is full, and reads no further. */
export async function loadPuzzles(
  file: Blob,
  shelf: Shelf<Puzzle>,
  onProgress: (tally: Tally) => void,
): Promise<Tally> {
  const held = new Set(shelf.items.map(({ id }) => id));
  const fresh: Puzzle[] = [];
  const tally: Tally = { added: 0, known: 0, bad: 0, problems: [] };
  try {
    for await (const row of readPuzzles(file)) {
      if ('cause' in row) {
        if (++tally.bad <= MOST_PROBLEMS_LISTED) tally.problems.push(row);
      } else if (held.has(row.id)) {
        tally.known++;
      } else if (held.size < shelf.capacity) {
        held.add(row.id);
        tally.added = fresh.push(row);
      } else {
        const most = shelf.capacity.toLocaleString('en');
        tally.stop = `This device keeps up to ${most} puzzles, so the rest of the file was not read. Remove the loaded puzzles to make room for others.`;
        break;
      }
      if ((tally.added + tally.known + tally.bad) % ROWS_BETWEEN_PAINTS === 0) {
        onProgress(tally);
        await new Promise((resume) => setTimeout(resume));
      }
    }
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    tally.stop = error.message;
  }
  if (fresh.length > 0) shelf.add(fresh);
  return tally;
}
