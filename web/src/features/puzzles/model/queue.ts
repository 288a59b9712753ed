import type { AttemptRecord, Puzzle } from './puzzle';

const INITIAL_RATING = 1500;
const STEP_UP = 50;
const STEP_DOWN = 100;

/**
 * The puzzles not tried yet, in the order to offer them: unrated ones as they come, then the rest
 * from a little harder than the last one solved, or easier than the last one failed.
 */
export function queueOf(
  puzzles: readonly Puzzle[],
  newestFirst: readonly AttemptRecord[],
): Puzzle[] {
  const tried = new Set(newestFirst.map(({ puzzle }) => puzzle.id));
  const target = targetRating(newestFirst);
  const distance = ({ rating }: Puzzle) => (rating === null ? -1 : Math.abs(rating - target));
  return puzzles.filter(({ id }) => !tried.has(id)).sort((a, b) => distance(a) - distance(b));
}

/** Returns the puzzle after `current`, wrapping around, so that skipping reaches every puzzle. */
export function after(current: Puzzle, queue: readonly Puzzle[]): Puzzle | undefined {
  const place = queue.findIndex(({ id }) => id === current.id);
  return queue[place + 1] ?? (place > 0 ? queue[0] : undefined);
}

/** Leaves out the repeated attempts that an earlier release recorded. */
export function firstAttempts(newestFirst: readonly AttemptRecord[]): AttemptRecord[] {
  return [...new Map(newestFirst.map((attempt) => [attempt.puzzle.id, attempt])).values()];
}

function targetRating(newestFirst: readonly AttemptRecord[]): number {
  for (const { puzzle, solved } of newestFirst) {
    if (puzzle.rating !== null) return puzzle.rating + (solved ? STEP_UP : -STEP_DOWN);
  }
  return INITIAL_RATING;
}
