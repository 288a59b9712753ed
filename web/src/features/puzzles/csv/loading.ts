import { msg, str } from '@lit/localize';
import { formatNumber } from '../../../core/language/format';
import type { StoredList } from '../../../platform/storage/stored-list';
import type { Puzzle } from '../model/puzzle';
import { PuzzleFileError } from './lines';
import { readPuzzles, type BadRow } from './reader';

const MAX_PROBLEMS_LISTED = 200;
const ROWS_BETWEEN_PAINTS = 200;

export interface LoadResult {
  added: number;
  /** How many puzzles were already stored. */
  known: number;
  bad: number;
  /** The first `MAX_PROBLEMS_LISTED` bad rows. */
  problems: BadRow[];
  /** Why the file was not read to its end. */
  stop?: string;
}

/** Adds a file's new puzzles to the list, and stops reading once the list is full. */
export async function loadPuzzles(
  file: Blob,
  list: StoredList<Puzzle>,
  onProgress: (result: LoadResult) => void,
): Promise<LoadResult> {
  const held = new Set(list.items.map(({ id }) => id));
  const fresh: Puzzle[] = [];
  const result: LoadResult = { added: 0, known: 0, bad: 0, problems: [] };
  try {
    for await (const row of readPuzzles(file)) {
      if ('cause' in row) {
        if (++result.bad <= MAX_PROBLEMS_LISTED) result.problems.push(row);
      } else if (held.has(row.id)) {
        result.known++;
      } else if (held.size < list.capacity) {
        held.add(row.id);
        result.added = fresh.push(row);
      } else {
        const most = formatNumber(list.capacity);
        result.stop = msg(
          str`This device keeps up to ${most} puzzles, so the rest of the file was not read. Remove the loaded puzzles to make room for others.`,
        );
        break;
      }
      if ((result.added + result.known + result.bad) % ROWS_BETWEEN_PAINTS === 0) {
        onProgress(result);
        await new Promise((resume) => setTimeout(resume));
      }
    }
  } catch (error) {
    if (!(error instanceof PuzzleFileError)) throw error;
    result.stop = error.message;
  }
  if (fresh.length > 0) list.add(fresh);
  return result;
}
