import type { Frame } from '../../core/protocol/frames';
import { callFor, type Call } from './calls';
import { notesBetween } from './status-calls';

/** Everything that the moderator has said to this viewer, each call once. */
export class Transcript {
  calls: readonly Call[] = [];
  private previous: Frame | null = null;
  private lastHeard = -1;

  /** The last move with its checks, clues and endings, or else the last call alone. */
  get latest(): readonly Call[] {
    const start = this.calls.findLastIndex(({ kind }) => kind !== 'alert' && kind !== 'clue');
    const follows = this.calls[start]?.kind === 'move';
    return this.calls.slice(follows ? start : -1);
  }

  /** Takes in a frame and returns the calls that are news. The first frame's are history. */
  hear(frame: Frame): readonly Call[] {
    if (frame.view.ply < (this.previous?.view.ply ?? 0)) this.forget();
    const unheard = frame.announcements.filter(({ n }) => n > this.lastHeard);
    const added = [
      ...(this.previous ? notesBetween(this.previous, frame) : []),
      ...unheard.map((announcement) => callFor(announcement, frame)),
    ];
    const news = this.previous ? added : [];

    if (added.length > 0) this.calls = [...this.calls, ...added];
    this.lastHeard = unheard.at(-1)?.n ?? this.lastHeard;
    this.previous = frame;
    return news;
  }

  /** After a board's takeback, whose frame tells the whole game again. */
  private forget(): void {
    this.calls = [];
    this.previous = null;
    this.lastHeard = -1;
  }
}
