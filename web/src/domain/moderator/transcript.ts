import type { Announcement, Frame } from '../../core/protocol/frames';
import { callFor, type Call } from './calls';
import { statusCallsBetween } from './status-calls';

/** Calls that the viewer's own move followed sooner than this, as a premove does, count as unread. */
const READING_MS = 2000;

/** The moderator's calls to this viewer so far, without duplicates. */
export class Transcript {
  calls: readonly Call[] = [];
  private previous: Frame | null = null;
  private lastSeenNumber = -1;
  /** When each call arrived. Those of the first frame are history, and have no time. */
  private readonly heardAt: (number | undefined)[] = [];

  /**
   * The viewer's last move and every call since, after the opponent's turn before it if that is still
   * unread. For a spectator, the last two moves.
   */
  get latest(): readonly Call[] {
    const start = this.lastOwnMoveBefore(this.calls.length);
    return [...this.unreadBefore(start), ...this.calls.slice(Math.max(0, start))];
  }

  /**
   * Adds a frame's calls and returns the new ones. The first frame is history, so it returns none.
   */
  addFrame(frame: Frame, now?: number): readonly Call[] {
    const unseen = frame.announcements.filter(({ n }) => n > this.lastSeenNumber);
    const added = [
      ...(this.previous ? statusCallsBetween(this.previous, frame) : []),
      // The frame's moves no longer hold one that was taken back, so its squares are unknown.
      ...unseen.map((announcement, index) =>
        isTakenBack(announcement.ply, unseen.slice(index + 1))
          ? undone(callFor(announcement, { ...frame, truth: null }))
          : callFor(announcement, frame),
      ),
    ];
    const newCalls = this.previous ? added : [];

    if (added.length > 0) {
      const earlier = this.calls.map((call) =>
        call.move && isTakenBack(call.move.ply, unseen) ? undone(call) : call,
      );
      this.calls = [...earlier, ...added];
      this.heardAt.push(...added.map(() => (this.previous ? now : undefined)));
    }
    this.lastSeenNumber = unseen.at(-1)?.n ?? this.lastSeenNumber;
    this.previous = frame;
    return newCalls;
  }

  private lastOwnMoveBefore(end: number): number {
    const { you, view } = this.previous ?? {};
    return this.calls
      .slice(0, end)
      .findLastIndex(
        ({ kind, move }) => kind === 'takeback' || (move && move.by === (you ?? view?.toMove)),
      );
  }

  private unreadBefore(ownMove: number): readonly Call[] {
    if (!this.previous?.you || !this.calls[ownMove]?.move) return [];
    const theirMove = this.calls.slice(0, ownMove).findLastIndex(({ move }) => move);
    const [heard, answered] = [this.heardAt[theirMove], this.heardAt[ownMove]];
    if (heard === undefined || answered === undefined || answered - heard >= READING_MS) return [];
    // What was said of the viewer's pawns, or of an offer, no longer holds.
    return this.calls
      .slice(this.lastOwnMoveBefore(ownMove) + 1, ownMove)
      .filter(({ kind }) => kind !== 'clue' && kind !== 'note');
  }
}

/** A takeback's `ply` is the one to which the game returns. */
function isTakenBack(ply: number, later: readonly Announcement[]): boolean {
  return later.some((call) => call.text.endsWith('_took_back') && call.ply <= ply);
}

function undone(call: Call): Call {
  return call.move ? { kind: 'undone', text: call.text } : call;
}
