import { site } from '../../platform/router/site';
import { shownPosition } from '../../domain/board-position/shown-position';
import { messageOf } from '../../platform/net/http';
import { fetchGeometry, followMachine, setUp } from '../../platform/net/machine';
import type { Geometry, MachineState } from '../../core/protocol/machine';
import { Observable } from '../../platform/state/observable';

/** The machine as its server last described it, and whether it follows the page. */
class Machine extends Observable {
  state?: MachineState;
  geometry?: Geometry;
  isReachable = true;
  /** Why the last request came to nothing. */
  problem = '';
  /** Off on every new page, so that no piece moves unasked. */
  following = false;
  private requests = Promise.resolve();

  connect(): void {
    followMachine((state) => this.receive(state));
    shownPosition.subscribe(() => this.follow(this.following && shownPosition.line !== null));
  }

  follow(following: boolean): void {
    this.following = following;
    const { line } = shownPosition;
    // Steps that were passed while an earlier one was on its way are not worth sending.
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
    if (state?.status.message !== this.state?.status.message) this.problem = '';
    this.isReachable = state !== null;
    this.state = state ?? this.state;
    site.origin = this.state?.link.site ?? location.origin;
    this.notify();
  }
}

export const machine = new Machine();
