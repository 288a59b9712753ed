import { site } from '../../platform/router/site';
import { shownPosition } from '../../domain/board-position/shown-position';
import { messageOf } from '../../platform/net/http';
import { fetchGeometry, followMachine, needsPassword, setUp } from '../../platform/net/machine';
import type { GeometryView, MachineState } from '../../core/protocol/machine';
import { Observable } from '../../platform/state/observable';

/** The latest state of the board's hardware, and whether it mirrors the position on the screen. */
class Machine extends Observable {
  state?: MachineState;
  geometry?: GeometryView;
  isReachable = true;
  /** Why the last request failed, or empty if it succeeded. */
  problem = '';
  /**
   * Whether the pieces mirror the screen. It resets on each page, so that nothing moves by
   * surprise.
   */
  following = false;
  private requests = Promise.resolve();

  connect(): void {
    followMachine((state) => this.receive(state));
    shownPosition.subscribe(() => this.follow(this.following && shownPosition.line !== null));
  }

  follow(following: boolean): void {
    this.following = following;
    const { line } = shownPosition;
    // Skip this position if the user has already moved on by the time the request's turn comes.
    if (following && line)
      void this.enqueue(async () => line === shownPosition.line && setUp(line));
    this.notify();
  }

  /** Sends requests one at a time, so that they arrive in order. Never rejects. */
  enqueue(send: () => Promise<unknown>): Promise<void> {
    this.requests = this.requests.then(async () => {
      this.problem = await send().then(() => '', messageOf);
      this.notify();
    });
    return this.requests;
  }

  private receive(state: MachineState | null): void {
    if (state && !(this.state && this.isReachable)) {
      void this.enqueue(async () => (this.geometry = await fetchGeometry()));
    }
    // A refused socket gives no reason, and the password may have changed.
    if (!state) void needsPassword().then((isLocked) => isLocked && location.reload());
    if (state?.status.message !== this.state?.status.message) this.problem = '';
    this.isReachable = state !== null;
    this.state = state ?? this.state;
    site.origin = this.state?.link.site ?? location.origin;
    this.notify();
  }
}

export const machine = new Machine();
