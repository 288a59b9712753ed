import type { Frame } from '../../core/protocol/frames';
import { callFor, type Call } from './calls';
import { statusCallsBetween } from './status-calls';

/** The moderator's calls to this viewer so far, without duplicates. */
export class Transcript {
  calls: readonly Call[] = [];
  private previous: Frame | null = null;
  private lastSeenNumber = -1;

  /** The last move with its checks, clues and endings, or else the last call alone. */
  get latest(): readonly Call[] {
    const start = this.calls.findLastIndex(({ kind }) => kind !== 'alert' && kind !== 'clue');
    const follows = this.calls[start]?.kind === 'move';
    return this.calls.slice(follows ? start : -1);
  }

  /**
   * Adds a frame's calls and returns the new ones. The first frame is history, so it returns none.
   */
  addFrame(frame: Frame): readonly Call[] {
    if (frame.view.ply < (this.previous?.view.ply ?? 0)) this.reset();
    const unseen = frame.announcements.filter(({ n }) => n > this.lastSeenNumber);
    const added = [
      ...(this.previous ? statusCallsBetween(this.previous, frame) : []),
      ...unseen.map((announcement) => callFor(announcement, frame)),
    ];
    const newCalls = this.previous ? added : [];

    if (added.length > 0) this.calls = [...this.calls, ...added];
    this.lastSeenNumber = unseen.at(-1)?.n ?? this.lastSeenNumber;
    this.previous = frame;
    return newCalls;
  }

  /** Starts over after a takeback on a self-moving board, whose next frame repeats every call. */
  private reset(): void {
    this.calls = [];
    this.previous = null;
    this.lastSeenNumber = -1;
  }
}
