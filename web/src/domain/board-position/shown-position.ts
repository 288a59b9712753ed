import type { Line } from '../../core/protocol/machine';
import { Observable } from '../../platform/state/observable';

/** The position that the review or puzzle page is showing, for a self-moving board to mirror. */
class ShownPosition extends Observable {
  line: Line | null = null;

  set(line: Line | null): void {
    if (JSON.stringify(line) === JSON.stringify(this.line)) return;
    this.line = line;
    this.notify();
  }
}

export const shownPosition = new ShownPosition();
