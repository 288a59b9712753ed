import type { Announcement, Frame } from '../../core/protocol/frames';
import { callFor, type Call } from './calls';
import { statusCallsBetween } from './status-calls';

/** The moderator's calls to this viewer so far, without duplicates. */
export class Transcript {
  calls: readonly Call[] = [];
  private previous: Frame | null = null;
  private lastSeenNumber = -1;

  /** The viewer's last move and every call since. For a spectator, the last two moves. */
  get latest(): readonly Call[] {
    const { you, view } = this.previous ?? {};
    const start = this.calls.findLastIndex(
      ({ kind, move }) => kind === 'takeback' || (move && move.by === (you ?? view?.toMove)),
    );
    return this.calls.slice(Math.max(0, start));
  }

  /**
   * Adds a frame's calls and returns the new ones. The first frame is history, so it returns none.
   */
  addFrame(frame: Frame): readonly Call[] {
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
    }
    this.lastSeenNumber = unseen.at(-1)?.n ?? this.lastSeenNumber;
    this.previous = frame;
    return newCalls;
  }
}

/** A takeback's `ply` is the one to which the game returns. */
function isTakenBack(ply: number, later: readonly Announcement[]): boolean {
  return later.some((call) => call.text.endsWith('_took_back') && call.ply <= ply);
}

function undone(call: Call): Call {
  return call.move ? { kind: 'undone', text: call.text } : call;
}
