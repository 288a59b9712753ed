import { identity, perPlayer } from '../../../platform/net/identity';
import type { Fields } from '../../../platform/storage/stored-value';
import type { AttemptRecord, Puzzle } from '../model/puzzle';
import { StoredList } from '../../../platform/storage/stored-list';

// Browsers cap localStorage at about 5 MB. These limits leave room for everything else.
export const loadedPuzzles = new StoredList('bc:puzzles', 1, 5000, isPuzzle);
export const attempts = perPlayer(
  () => new StoredList(identity.ownKey('bc:puzzle-history'), 1, 2000, isAttemptRecord),
);

/** Only the first attempt counts: by the second, the solution may be known. */
export function countedAttempt({ id }: Puzzle): AttemptRecord | undefined {
  return attempts().items.findLast(({ puzzle }) => puzzle.id === id);
}

export function recordAttempt(puzzle: Puzzle, solved: boolean): void {
  if (!countedAttempt(puzzle)) attempts().add([{ puzzle, solved, at: new Date().toISOString() }]);
}

function isPuzzle(value: unknown): value is Puzzle {
  const { id, fen, solution, themes, rating, name = '', lastMove = '', origin } = fieldsOf(value);
  const { game, played, title = '' } = fieldsOf(origin);
  return (
    areTexts([id, fen, name, lastMove]) &&
    areTexts(solution) &&
    areTexts(themes) &&
    (rating === null || typeof rating === 'number') &&
    (origin === undefined || areTexts([game, played, title]))
  );
}

function isAttemptRecord(value: unknown): value is AttemptRecord {
  const { puzzle, solved, at } = fieldsOf(value);
  const dated = typeof at === 'string' && !Number.isNaN(Date.parse(at));
  return dated && typeof solved === 'boolean' && isPuzzle(puzzle);
}

function fieldsOf(value: unknown): Fields {
  return Object(value) as Fields;
}

function areTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}
